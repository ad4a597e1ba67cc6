// What the page may ask of the library. Each request is a JSON object, and so is its reply; both
// are typed in web/app/engine/messages.js. The job's files lie in the working folder.
#pragma once

#include <gridtour/job.hpp>
#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace gridtour::web {

using Message = nlohmann::json;

/// The command's option for each key of a job, and the columns that a table may have.
Message describe(const Message& request);
/// What a file, or each sheet of a workbook, seems to be for. The user has the last word.
Message survey(const Message& request);
/// The first rows of a table, the columns that are read, and those that probably should be.
Message preview_table(const Message& request);
/// The job's map, cell by cell, and the places that the map's file gives.
Message preview_floor(const Message& request);
/// Reads and validates the whole job, and says where its stops are.
Message preview_job(const Message& request);
/// Plans the job, and keeps the plans for `write`.
Message plan(const Message& request);
Message write(const Message& request);
/// Puts files into a zip archive.
Message pack(const Message& request);

/// The job that these keys of a job file describe.
Job job_of(const Message& keys);

/// A library message with each mention as \1name=value\2, for the page to word.
std::string marked(std::string_view message);

/// Leaves bytes where the worker collects them, and returns the path to put into `attachments`.
std::string attached(const std::string& name, std::string_view bytes);

inline constexpr std::string_view kOutputFolder = "/out/";

}  // namespace gridtour::web
