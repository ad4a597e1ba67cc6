#include "request.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "io/report/waypoint_writer.hpp"
#include "io/save.hpp"
#include "io/tables/waypoints.hpp"
#include "io/text/nodes.hpp"
#include "job/group_columns.hpp"

namespace gridtour::cli {
namespace {

Target target_at(const Place& place) {
  if (const auto* name = std::get_if<std::string>(&place)) return {.location = *name};
  return {.at = std::get<Position>(place)};
}

Job read_main_file(const Request& request) {
  if (request.command == Command::puzzle) {
    Job job = read_puzzle(request.puzzle, request.file.value_or("-"));
    const bool shows_route = request.json || !request.files_to_write().empty();
    job.options.path = shows_route ? PathDetail::cells : PathDetail::none;
    return job;
  }
  if (request.file) {
    // These then belong to the command line's files, and not to those that a job file names.
    ReadOptions read_options = request.read_options;
    if (request.targets_file) read_options.targets_sheet.reset();
    if (request.bins_file) read_options.bins_sheet.reset();
    return read_job(*request.file, read_options);
  }
  if (!request.targets_file && request.targets.empty()) {
    throw InputError(
        "there is no job: name a FILE (- for standard input), or give --targets or --target");
  }
  return {};
}

bool has_end_place(const Job& job) {
  return std::ranges::any_of(job.agents, [&](const Agent& agent) {
    return agent.end.value_or(job.end).kind == End::Kind::place;
  });
}

/// Warns of what is allowed, but is seldom meant.
void add_warnings(Job& job) {
  if (job.targets.empty() && !has_end_place(job)) {
    job.warnings.emplace_back("no targets; give --targets or --target");
  }
  if (job.cell_size && job.map && job.map->data().frame) {
    job.warnings.emplace_back(
        "a ROS map is already in metres, and --cell-size multiplies its costs again");
  }
}

void require_inputs_kept(const Job& job, const Request& request) {
  for (const std::string& input : job.files) {
    for (const std::string& output : request.files_to_write()) {
      if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
        throw InputError(fmt::format("{}: this output would replace an input file", output));
      }
    }
  }
}

void require_cells_for_heat_map(const Job& job) {
  if (!job.map) throw InputError("--heat-map needs a map, and this job has none");
  if (job.options.path == PathDetail::none) {
    throw InputError("--heat-map needs the paths that --path none leaves out");
  }
}

/// A replay page or a picture has the same extension, and would be lost.
void require_own_name(const std::string& file, std::string_view option, const Request& request) {
  const auto full = [](const std::string& name) {
    return std::filesystem::absolute(name).lexically_normal();
  };
  if (std::ranges::count(request.outputs, full(file), full) > 0) {
    throw InputError(fmt::format("{}: -o and {} name the same file", file, option));
  }
}

}  // namespace

std::vector<std::string> Request::files_to_write() const {
  std::vector<std::string> files = outputs;
  if (pick_sheets) files.push_back(*pick_sheets);
  if (heat_map) files.push_back(*heat_map);
  return files;
}

void require_usable_files(const Request& request) {
  if (request.targets_encoding && !request.targets_file) {
    throw InputError("--targets-encoding needs --targets");
  }
  if (request.read_options.sheet && !request.file) {
    throw InputError("--sheet is for a layout; for --targets, give --targets-sheet");
  }
  if (const ReadOptions& read = request.read_options;
      !request.file && (read.layer || read.objects || !read.wall_tiles.empty() ||
                        !read.floor_tiles.empty() || !read.tile_costs.empty())) {
    throw InputError("--layer, --objects, --wall, --floor and --tile-cost need a level as FILE");
  }
  int piped = 0;
  for (const auto& input : {request.file, request.targets_file, request.bins_file,
                            request.plan_file, request.keep_out_file, request.speed_mask_file}) {
    if (input == "-" && ++piped > 1) throw InputError("only one file can be standard input");
  }
  for (const std::string& output : request.outputs) require_output_path(output);
  if (request.pick_sheets) {
    io::require_pick_sheets_path(*request.pick_sheets);
    require_own_name(*request.pick_sheets, "--sheets", request);
  }
  if (request.heat_map) {
    io::require_heat_map_path(*request.heat_map);
    require_own_name(*request.heat_map, "--heat-map", request);
  }
}

Job load_job(const Request& request) {
  Job job = read_main_file(request);
  for (const auto& edit : request.edits) edit(job);
  if (!request.depots.empty()) job.depots = request.depots;
  if (!request.group_by.empty()) set_group_headers(job, request.group_by);
  if (request.keep_out_file) read_keep_out(*request.keep_out_file, job);
  if (request.speed_mask_file) read_speed_mask(*request.speed_mask_file, job);
  if (request.bins_file) read_bins(*request.bins_file, job, request.read_options);
  if (request.targets_file) {
    ReadOptions read_options = request.read_options;
    read_options.encoding = request.targets_encoding.value_or(read_options.encoding);
    read_targets(*request.targets_file, job, read_options);
  } else if (!request.targets.empty()) {
    job.targets.clear();
    job.columns.clear();
  }
  for (const Place& place : request.targets) job.targets.push_back(target_at(place));
  io::resolve_node_numbers(job);
  if (request.read_options.targets_sheet && job.table.empty()) {
    throw InputError("--targets-sheet needs --targets, which may name the layout's workbook again");
  }
  if (request.read_options.bins_sheet && !job.bins) throw InputError("--bins-sheet needs --bins");
  require_inputs_kept(job, request);
  if (std::ranges::any_of(request.outputs, io::is_named_as_waypoints)) io::require_one_robot(job);
  if (request.heat_map) require_cells_for_heat_map(job);
  if (request.command != Command::puzzle) add_warnings(job);
  return job;
}

}  // namespace gridtour::cli
