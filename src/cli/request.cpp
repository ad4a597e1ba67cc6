#include "request.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "io/text/nodes.hpp"

namespace gridtour::cli {
namespace {

Target target_at(const Place& place) {
  if (const auto* name = std::get_if<std::string>(&place)) return {.location = *name};
  return {.at = std::get<Position>(place)};
}

Job read_main_file(const Request& request) {
  if (request.command == Command::puzzle) {
    Job job = read_puzzle(request.puzzle, request.file.value_or("-"));
    const bool shows_route = request.json || !request.outputs.empty();
    job.options.path = shows_route ? PathDetail::cells : PathDetail::none;
    return job;
  }
  if (request.file) return read_job(*request.file, request.read_options);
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
    for (const std::string& output : request.outputs) {
      if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
        throw InputError(fmt::format("{}: this output would replace an input file", output));
      }
    }
  }
}

}  // namespace

void require_usable_files(const Request& request) {
  if (request.targets_encoding && !request.targets_file) {
    throw InputError("--targets-encoding needs --targets");
  }
  int piped = 0;
  for (const auto& input : {request.file, request.targets_file, request.plan_file}) {
    if (input == "-" && ++piped > 1) throw InputError("only one file can be standard input");
  }
  for (const std::string& output : request.outputs) require_output_path(output);
}

Job load_job(const Request& request) {
  Job job = read_main_file(request);
  for (const auto& edit : request.edits) edit(job);
  if (!request.depots.empty()) job.depots = request.depots;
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
  require_inputs_kept(job, request);
  if (request.command != Command::puzzle) add_warnings(job);
  return job;
}

}  // namespace gridtour::cli
