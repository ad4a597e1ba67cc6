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
/// The stops after the start, as the YAML that Nav2's RViz panel loads. Throws InputError unless
/// there is one plan, for one agent, with positions.
void write_waypoints(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);
/// Pick sheets to print, as one HTML file: what was left out, and a page for each trip.
void write_pick_sheets(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);
/// How often each cell is walked, over all the plans, as SVG. Throws InputError if there is no map,
/// or the routes have no paths.
void write_heat_map(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);

/// The answer to a puzzle in its own format, with a line end.
std::string puzzle_answer(Puzzle puzzle, const Plan& plan);

/// Throws InputError unless `save` knows the extension, and may write the file.
void require_output_path(const std::filesystem::path& path);
/// Writes .json, .csv, .xlsx, .svg, .html or .yaml, by the extension: the whole file, or nothing.
void save(const std::filesystem::path& path, std::span<const Job> jobs,
          std::span<const Plan> plans);
void save(const std::filesystem::path& path, const Job& job, const Plan& plan);
/// These write an .html and an .svg file, whole or not at all.
void save_pick_sheets(const std::filesystem::path& path, std::span<const Job> jobs,
                      std::span<const Plan> plans);
void save_pick_sheets(const std::filesystem::path& path, const Job& job, const Plan& plan);
void save_heat_map(const std::filesystem::path& path, std::span<const Job> jobs,
                   std::span<const Plan> plans);
void save_heat_map(const std::filesystem::path& path, const Job& job, const Plan& plan);
/// Removes the temporary files of all `save` calls under way. A signal handler may call it, just
/// before it ends the process.
void remove_unfinished_files() noexcept;

}  // namespace gridtour
