// One libFuzzer target for every parser. An input's first line names the parser that gets the rest.
// A parser may refuse its input with an InputError; anything else that goes wrong is a fault.
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <sstream>

#include "io/benchmarks/parsers.hpp"
#include "io/json/json_count.hpp"
#include "io/json/plan_reader.hpp"
#include "io/likely_format.hpp"
#include "io/maps/parsers.hpp"
#include "io/maps/tile_legend.hpp"
#include "io/tables/bin_table.hpp"
#include "io/tables/table.hpp"
#include "io/tables/targets.hpp"
#include "io/tables/waypoints.hpp"
#include "io/text/clock.hpp"
#include "io/text/input.hpp"
#include "io/tiled/level.hpp"
#include "io/workbook/sheet_reader.hpp"
#include "io/workbook/workbook.hpp"
#include "job/bins.hpp"
#include "job/validate.hpp"

namespace gridtour::io {
namespace {

/// Whatever is read must survive being written and read again.
void try_plans(std::string_view text) {
  const std::vector<Plan> plans = parse_plans(text);
  const std::vector<Job> jobs(plans.size());
  std::ostringstream out;
  write_report(out, jobs, plans);
  write_stop_list(out, jobs, plans);
  for (Plan plan : plans) {
    plan.speed.reset();  // It is worked out from seconds, and so is not exact.
    const std::string json = to_json(plan);
    try {
      if (to_json(parse_plans(json).at(0)) != json) std::abort();
    } catch (const InputError&) {
      std::abort();
    }
  }
}

/// Job files and robot maps name other files, which must stay within this folder.
constexpr std::string_view kNamedFiles = "examples/robot";
bool may_leave_folder(std::string_view text) { return text.find_first_of("/\\") != text.npos; }

void try_job(std::string_view text) {
  Job job;
  if (!may_leave_folder(text)) apply_job_keys(text, job, kNamedFiles);
  if (job.map && !job.links.empty()) walkable_map(job);  // Links are looked up only here.
  validate(job);
}

void try_ros_map(std::string_view text) {
  if (!may_leave_folder(text)) parse_ros_map(text, kNamedFiles);
}

void try_mask(std::string_view text) {
  if (may_leave_folder(text)) return;
  Job job{
      .map = Map(
          {.width = 2, .height = 1, .ground = {Ground::floor, Ground::floor}, .frame = Frame{}})};
  job.keep_out = job.speed_mask = std::make_shared<const Mask>(parse_mask(text, kNamedFiles, job));
  walkable_map(job);
}

void try_tiled(std::string_view text) {
  parse_tiled(text, {.objects = "Loot", .wall_tiles = {"2-9"}}, std::nullopt);
}

void try_targets(std::string_view text) {
  Job job{.group_by = "name"};
  parse_targets(text, job, {});
}

void try_ruled_targets(std::string_view text) {
  ReadOptions options;
  for (const char* key :
       {"service", "earliest", "latest", "to", "after", "rank", "prize", "order"}) {
    options.columns[key] = key;
  }
  Job job{.depots = {Position()}, .group_by = "order"};
  parse_targets(text, job, options);
  for (const Job& group : split_groups(job).jobs) validate(group);
}

void try_bins(std::string_view text) {
  Job job{.levels = true};
  parse_bins(TextTable(text), job, {});
  places_of(job, Target{.location = std::string(text)});
}

/// Merged ranges make a large sheet of a small file, within the limits but past a fuzzer's.
void try_sheet(Sheet sheet) {
  for (const auto& [first, last] : sheet.merged) {
    if (last.row > 100 || last.column > 100) return;
  }
  try {
    Job job;
    parse_targets(sheet, job, {});
  } catch (const InputError&) {
    parse_layout_sheet(std::move(sheet));
  }
}

/// Checksums keep mutations out of an archive's parts, so these come bare, with a ~ between them.
void try_sheet_parts(std::string_view bytes) {
  const auto take = [&] {
    const std::string_view part = bytes.substr(0, bytes.find('~'));
    bytes.remove_prefix(std::min(part.size() + 1, bytes.size()));
    return std::string(part);
  };
  try_sheet(read_sheet({take(), take(), take()}));
}

void run_parser(std::string_view name, std::string_view bytes) {
  using Text = std::string_view;
  static const std::map<Text, std::function<void(Text)>> kTextParsers{
      {"text", parse_text_map},
      {"movingai", parse_movingai},
      {"tsplib", parse_tsplib},
      {"layout", [](Text text) { parse_layout(text, {"0"}); }},
      {"tiles", [](Text text) { parse_tiles(text, {.walls = {1}}); }},
      {"tile-ranges", parse_tile_ranges},
      {"tiled", try_tiled},
      {"board", [](Text text) { parse_puzzle(Puzzle::battlefield, text); }},
      {"squirrel", [](Text text) { parse_puzzle(Puzzle::squirrel, text); }},
      {"place", parse_end},
      {"job", try_job},
      {"ros", try_ros_map},
      {"mask", try_mask},
      {"waypoints", parse_waypoints},
      {"targets", try_targets},
      {"ruled-targets", try_ruled_targets},
      {"bins", try_bins},
      {"shift", parse_shift},
      {"duration", [](Text text) { parse_duration(text, "service"); }},
      {"plans", try_plans},
  };
  likely_format(head_of(bytes));
  list_length(bytes, "targets");
  if (name == "image") {
    parse_image(bytes);
  } else if (name == "workbook") {
    with_sheet(bytes, std::nullopt, "`sheet`", try_sheet);
  } else if (name == "sheet") {
    try_sheet_parts(bytes);
  } else if (const auto found = kTextParsers.find(name); found != kTextParsers.end()) {
    found->second(decoded(std::string(bytes), "UTF-8"));
  }
}

}  // namespace
}  // namespace gridtour::io

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::size_t line_end = input.find('\n');
  if (line_end == std::string_view::npos) return 0;
  try {
    gridtour::io::run_parser(input.substr(0, line_end), input.substr(line_end + 1));
  } catch (const gridtour::InputError&) {
    return 0;
  }
  return 0;
}
