// Plans to text. Functions that take several plans take one job for each: a single pair, or the
// groups of one run.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>
#include <gridtour/read.hpp>

#include <filesystem>
#include <iosfwd>
#include <span>
#include <string>

namespace gridtour {

/// The plan as one line of JSON, without a line end.
std::string to_json(const Plan& plan);
/// The same, streamed, with a line end.
void write_json(std::ostream& out, const Plan& plan);

/// A short report for people.
void write_report(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);
/// The stop list, as CSV.
void write_stop_list(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);
/// A picture, as SVG.
void write_picture(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);
/// A replay page, as one HTML file.
void write_replay(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);

/// The answer to a puzzle in its own format, with a line end.
std::string puzzle_answer(Puzzle puzzle, const Plan& plan);

/// Throws InputError unless `save` knows the extension, and may write the file.
void require_output_path(const std::filesystem::path& path);
/// Writes .json, .csv, .svg or .html, by the extension: the whole file, or nothing.
void save(const std::filesystem::path& path, std::span<const Job> jobs,
          std::span<const Plan> plans);
void save(const std::filesystem::path& path, const Job& job, const Plan& plan);
/// Removes the temporary files of all `save` calls under way. A signal handler may call it, just
/// before it ends the process.
void remove_unfinished_files() noexcept;

}  // namespace gridtour
