#include <gridtour/limits.hpp>
#include <gridtour/read.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "io/json/json.hpp"
#include "io/json/json_count.hpp"
#include "io/maps/text_map.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

constexpr auto kJobKeys = std::to_array<std::string_view>(
    {"$schema",  "version",    "map",       "moves",   "cut_corners",
     "metric",   "start",      "end",       "targets", "depots",
     "capacity", "agents",     "objective", "beside",  "clearance",
     "snap",     "unknown",    "cell_size", "speed",   "allow_unserved",
     "strategy", "time_limit", "seed",      "threads", "group_by",
     "compare",  "path"});
constexpr auto kMapKeys = std::to_array<std::string_view>({"rows", "costs"});
constexpr auto kAgentKeys = std::to_array<std::string_view>({"start", "end", "capacity"});
constexpr auto kTargetKeys =
    std::to_array<std::string_view>({"at", "any_of", "location", "name", "load"});

Place place_from(const Json& value) {
  if (!value.is(Json::Kind::text)) return value.position();
  return value.checked([&] { return parse_place(value.text()); });
}

End end_from(const Json& value) {
  if (!value.is(Json::Kind::text)) return End::at(value.position());
  return value.checked([&] { return parse_end(value.text()); });
}

double load_from(const Json& value, std::string_view what) {
  const double load = value.number();
  return value.checked([&] { return checked_load(load, what); });
}

double capacity_from(const Json& value) { return load_from(value, "capacity"); }

double not_negative_from(const Json& value) {
  if (value.number() < 0) value.fail(fmt::format("{} is negative", value.number()));
  return value.number();
}

double positive_from(const Json& value) {
  if (value.number() <= 0) value.fail(fmt::format("{} is not positive", value.number()));
  return value.number();
}

Target target_at(Place place) {
  if (auto* const name = std::get_if<std::string>(&place)) return {.location = std::move(*name)};
  return {.at = std::get<Position>(std::move(place))};
}

Target target_from(const Json& value) {
  if (!value.is(Json::Kind::object)) return target_at(place_from(value));
  value.require_keys(kTargetKeys);
  const Json* const at = value.find("at");
  const Json* const any_of = value.find("any_of");
  const Json* const location = value.find("location");
  if (std::ranges::count(std::array{at, any_of, location}, nullptr) != 2) {
    value.fail(R"(a target needs just one of "at", "any_of" and "location")");
  }
  Target target = any_of != nullptr ? Target() : target_at(place_from(at ? *at : *location));
  if (any_of != nullptr) {
    if (any_of->size() == 0) any_of->fail("the list is empty");
    for (const Json& item : any_of->items()) target.any_of.push_back(item.position());
  }
  if (const Json* name = value.find("name")) {
    target.name = name->is(Json::Kind::number) ? fmt::format("{}", name->number()) : name->text();
  }
  if (const Json* load = value.find("load")) target.load = load_from(*load, "load");
  return target;
}

std::vector<Place> depots_from(const Json& value) {
  if (value.size() > limits::kDepots) {
    value.fail(fmt::format("there are more depots than the limit of {}", limits::kDepots));
  }
  std::vector<Place> depots;
  for (const Json& item : value.items()) depots.push_back(place_from(item));
  return depots;
}

/// Sets `field` if the object has the key.
template <class Field, class Convert>
void set_from(const Json& object, std::string_view key, Field& field, Convert convert) {
  if (const Json* value = object.find(key)) field = std::invoke(convert, *value);
}

std::vector<Agent> agents_from(const Json& value) {
  if (!value.is(Json::Kind::list)) return std::vector<Agent>(value.whole(1, limits::kAgents));
  if (value.size() < 1 || value.size() > limits::kAgents) {
    value.fail(fmt::format("a job has from 1 agent to the limit of {}", limits::kAgents));
  }
  std::vector<Agent> agents;
  for (const Json& item : value.items()) {
    item.require_keys(kAgentKeys);
    Agent& agent = agents.emplace_back();
    set_from(item, "start", agent.start, place_from);
    set_from(item, "end", agent.end, end_from);
    set_from(item, "capacity", agent.capacity, capacity_from);
  }
  return agents;
}

void set_problem_keys(const Json& keys, Job& job) {
  set_from(keys, "moves", job.moves, &Json::choice<Moves>);
  set_from(keys, "cut_corners", job.cut_corners, &Json::boolean);
  set_from(keys, "metric", job.metric, &Json::choice<Metric>);
  set_from(keys, "start", job.start, place_from);
  set_from(keys, "end", job.end, end_from);
  set_from(keys, "depots", job.depots, depots_from);
  set_from(keys, "capacity", job.capacity, capacity_from);
  set_from(keys, "agents", job.agents, agents_from);
  set_from(keys, "objective", job.objective, &Json::choice<Objective>);
  set_from(keys, "beside", job.beside, &Json::boolean);
  set_from(keys, "clearance", job.clearance, not_negative_from);
  set_from(keys, "snap", job.snap, not_negative_from);
  set_from(keys, "unknown", job.unknown, &Json::choice<Unknown>);
  set_from(keys, "cell_size", job.cell_size, positive_from);
  set_from(keys, "speed", job.speed, positive_from);
  set_from(keys, "allow_unserved", job.allow_unserved, &Json::boolean);
  set_from(keys, "group_by", job.group_by, &Json::text);
}

void set_search_keys(const Json& keys, Options& options) {
  set_from(keys, "strategy", options.strategy, &Json::choice<Strategy>);
  set_from(keys, "time_limit", options.time_limit, not_negative_from);
  set_from(keys, "seed", options.seed, [](const Json& value) {
    return value.whole(0, std::numeric_limits<std::uint64_t>::max());
  });
  set_from(keys, "threads", options.threads,
           [](const Json& value) { return static_cast<int>(value.whole(1, limits::kThreads)); });
  set_from(keys, "compare", options.compare, &Json::boolean);
  set_from(keys, "path", options.path, &Json::choice<PathDetail>);
}

[[noreturn]] void refuse_plan() {
  refuse("this is a plan, not a job; to replay it, use gridtour check FILE --plan PLAN.json");
}

/// Counting is far quicker than parsing, and takes no memory.
void require_few_targets(std::string_view text) {
  constexpr std::int64_t kShortestTarget = 4;  // "A" and a comma.
  if (std::ssize(text) <= kShortestTarget * limits::kTargets) return;
  within("targets",
         [&] { checked_count(list_length(text, "targets"), limits::kTargets, "targets"); });
}

/// Holds the long lists as they stream past, since the keys may come in any order.
class JobFileReader {
 public:
  JobFileReader(std::filesystem::path folder, ReadOptions options)
      : folder_(std::move(folder)), options_(std::move(options)) {
    options_.format.reset();
  }

  void apply(std::string_view text, Job& job) && {
    require_few_targets(text);
    const std::array<JsonStream, 5> streams{{
        {"/targets", [this](const Json& item) { add_target(item); }},
        {"/map/rows", [this](const Json& item) { add_row(item); }},
        {"/map/costs", [this](const Json& item) { end_cost_row(item); }},
        {"/map/costs/*", [this](const Json& item) { add_cost(item); }},
        {"/routes/*/stops", [](const Json& /*stop*/) { refuse_plan(); }},
    }};
    const auto keys = parse_json(text, streams);
    if (keys->find("status") && keys->find("routes")) refuse_plan();
    keys->require_keys(kJobKeys);
    if (const Json* version = keys->find("version"); version && version->number() != 1) {
      version->fail("only version 1 is known");
    }
    set_from(*keys, "map", job, [this](const Json& map) { return job_on(map); });
    set_problem_keys(*keys, job);
    set_search_keys(*keys, job.options);
    if (const Json* targets = keys->find("targets")) set_targets(*targets, job);
  }

 private:
  void add_target(const Json& item) {
    item.checked([&] { checked_count(std::ssize(targets_) + 1, limits::kTargets, "targets"); });
    targets_.push_back(target_from(item));
  }

  void add_row(const Json& item) {
    const std::string& row = item.text();
    item.checked([&] { rows_.add_row(row); });
  }

  void add_cost(const Json& item) {
    const bool wall = item.is(Json::Kind::null);
    const double cost = wall ? 1 : item.number();
    if (cost < limits::kLeastCellCost || cost > limits::kCellCost) {
      item.fail(fmt::format("the cost {} is not from {:g} to {:g}; a wall is null", cost,
                            limits::kLeastCellCost, limits::kCellCost));
    }
    item.checked(
        [&] { checked_count(std::ssize(terrain_.costs) + 1, limits::kMapCells, "cells"); });
    terrain_.ground.push_back(wall ? Ground::wall : Ground::floor);
    terrain_.costs.push_back(cost);
  }

  void end_cost_row(const Json& row) {
    const auto width = static_cast<int>(row.size());
    if (terrain_.height++ == 0) terrain_.width = width;
    if (width != terrain_.width) {
      row.fail(fmt::format("the row has {} cells, but the first has {}", width, terrain_.width));
    }
  }

  [[nodiscard]] std::filesystem::path file_named(const Json& name) const {
    if (name.text().empty()) name.fail("the file's name is empty");
    return folder_ / name.text();
  }

  Job job_on(const Json& map) {
    if (map.is(Json::Kind::text)) {
      const std::filesystem::path path = file_named(map);
      return map.checked([&] {
        if (extension_of(path) == ".json") refuse("{} is a job file, not a map", path.string());
        return read_job(path, options_);
      });
    }
    if (!map.is(Json::Kind::object))
      map.fail(R"(expected a path, {"rows": ...} or {"costs": ...})");
    map.require_keys(kMapKeys);
    const Json* const rows = map.find("rows");
    const Json* const costs = map.find("costs");
    if ((rows == nullptr) == (costs == nullptr)) map.fail(R"(give either "rows" or "costs")");
    if ((rows ? rows : costs)->size() == 0) map.fail("the map is empty");
    return map.checked(
        [&] { return rows ? std::move(rows_).finish() : Job{.map = Map(std::move(terrain_))}; });
  }

  void set_targets(const Json& targets, Job& job) {
    if (targets.is(Json::Kind::text)) {
      const std::filesystem::path path = file_named(targets);
      targets.checked([&] { read_targets(path, job, options_); });
    } else if (targets.is(Json::Kind::list)) {
      job.targets = std::move(targets_);
      job.columns.clear();
    } else {
      targets.fail("expected a list, or the path of a table");
    }
  }

  std::filesystem::path folder_;
  ReadOptions options_;
  std::vector<Target> targets_;
  TextMapBuilder rows_;
  MapData terrain_;
};

}  // namespace
}  // namespace gridtour::io

namespace gridtour {

void apply_job_keys(std::string_view json, Job& job, const std::filesystem::path& folder,
                    const ReadOptions& options) {
  io::JobFileReader(folder, options).apply(json, job);
}

}  // namespace gridtour
