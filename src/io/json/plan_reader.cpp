// Plans from JSON. Only their form is judged here; `check` judges what they say.
#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/text.hpp"
#include "io/json/json.hpp"
#include "io/json/plan_reader.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"
#include "job/stops.hpp"

namespace gridtour::io {
namespace {

/// A negative or a large index is a false plan, not a bad file, so it is read as no index.
std::int64_t index_from(const Json& value, std::int64_t limit) {
  const double index = value.number();
  if (index < 0 || index > static_cast<double>(limit)) return -1;
  return static_cast<std::int64_t>(value.whole(0, limit));
}

double time_in(const Json* value) {
  return value == nullptr ? std::numeric_limits<double>::quiet_NaN() : value->number();
}

class PlanReader {
 public:
  Plan read(std::string_view text, std::size_t first_line) && {
    const std::array<JsonStream, 4> streams{{
        {"/routes/*/stops", [this](const Json& item) { add_stop(item); }},
        {"/routes/*/path", [this](const Json& item) { add_cell(item); }},
        {"/routes", [this](const Json& item) { end_route(item); }},
        {"/unserved", [this](const Json& item) { add_unserved(item); }},
    }};
    const auto keys = parse_json(text, streams, first_line);
    if (const Json* version = keys->find("version"); version && version->number() != 1) {
      version->fail("only version 1 is known");
    }
    plan_.status = keys->at("status").choice<Status>();
    require_list(&keys->at("routes"));
    require_list(keys->find("unserved"));
    if (const Json* cost = keys->find("cost")) plan_.cost = cost->number();
    if (const Json* bound = keys->find("lower_bound")) plan_.lower_bound = bound->number();
    if (const Json* group = keys->find("group")) plan_.group = group->text();
    if (const Json* costs = keys->find("baselines")) {
      plan_.baselines = {costs->at("given").number(), costs->at("nearest").number()};
      if (const Json* cost = costs->find("single")) plan_.baselines->single = cost->number();
      if (const Json* cost = costs->find("first_come"))
        plan_.baselines->first_come = cost->number();
    }
    if (const Json* smooth = keys->find("smooth")) plan_.smooth = smooth->boolean();
    settle_times();
    return std::move(plan_);
  }

 private:
  static void require_list(const Json* value) {
    if (value != nullptr && !value->is(Json::Kind::list)) value->fail("expected a list");
  }

  void add_stop(const Json& item) {
    Stop& stop = route_.stops.emplace_back();
    stop.kind = item.at("kind").choice<StopKind>();
    stop.cost_so_far = item.at("cost_so_far").number();
    if (names_a_target(stop)) {
      stop.target = static_cast<int>(index_from(item.at("target"), limits::kTargets));
    }
    if (const Json* step = item.find("step")) stop.step = index_from(*step, limits::kPathCells);
    if (const Json* at = item.find("at")) stop.at = at->position();
    if (const Json* node = item.find("node"))
      stop.node = static_cast<int>(index_from(*node, limits::kMatrixNodes));
    if (const Json* name = item.find("name")) stop.name = name->text();
    if (const Json* load = item.find("load")) {
      stop.load = load->number();
      plan_.carries = true;
    }
    if (const Json* bin = item.find("bin")) {
      stop.bin = bin->text();
      plan_.names_bins = true;
    }
    add_times(item, stop);
    add_order(item, stop);
    if (const Json* yaw = item.find("yaw")) add_yaw(yaw->number(), stop);
  }

  /// A time that is missing is NaN, which `check` reports if the job has a clock.
  void add_times(const Json& item, Stop& stop) {
    stop.seconds = time_in(item.find("seconds"));
    stop.leaves = time_in(item.find("leaves"));
    if (!std::isnan(stop.leaves)) plan_.timed = true;
  }

  void add_order(const Json& item, Stop& stop) {
    const auto turn = [&](std::string_view key) {
      const Json* value = item.find(key);
      return value == nullptr ? 0 : static_cast<int>(index_from(*value, limits::kPathCells));
    };
    stop.trip = turn("trip");
    stop.tote = turn("tote");
    const Json* order = item.find("order");
    if (order == nullptr || stop.kind != StopKind::target || stop.target < 0) return;
    if (stop.target >= std::ssize(plan_.orders)) plan_.orders.resize(stop.target + 1);
    plan_.orders[stop.target] = order->text();
  }

  void add_yaw(double yaw, const Stop& stop) {
    if (stop.kind != StopKind::target || stop.target < 0) return;
    if (stop.target >= std::ssize(plan_.yaws)) plan_.yaws.resize(stop.target + 1);
    plan_.yaws[stop.target] = yaw;
  }

  /// With no clock, `seconds` only tell the speed.
  void settle_times() {
    if (plan_.timed) return;
    for (Route& route : plan_.routes) {
      if (route.seconds > 0) plan_.speed = route.cost / route.seconds;
      route.seconds = 0;
      for (Stop& stop : route.stops) stop.seconds = stop.leaves = 0;
    }
  }

  void add_cell(const Json& item) {
    item.checked([&] { checked_count(++cells_, limits::kPathCells, "cells"); });
    const Position cell = item.position();
    if (!cell.more.empty()) item.fail("a cell has two coordinates");
    route_.path.push_back({cell.x, cell.y});
  }

  void end_route(const Json& item) {
    item.checked([&] { checked_count(std::ssize(plan_.routes) + 1, limits::kAgents, "routes"); });
    require_list(&item.at("stops"));
    require_list(item.find("path"));
    route_.cost = item.at("cost").number();
    if (const Json* length = item.find("length")) route_.length = length->number();
    route_.seconds = time_in(item.find("seconds"));
    plan_.routes.push_back(std::exchange(route_, {}));
  }

  void add_unserved(const Json& item) {
    Unserved& entry = plan_.unserved.emplace_back();
    entry.target = static_cast<int>(index_from(item.at("target"), limits::kTargets));
    entry.reason = item.at("reason").choice<Reason>();
    if (const Json* name = item.find("name")) entry.name = name->text();
  }

  Plan plan_;
  Route route_;
  std::int64_t cells_ = 0;
};

/// Within one JSON value, a line that ends in } is never followed by one that begins with {.
std::size_t first_plan_size(std::string_view text) {
  constexpr std::string_view kBlank = " \t\n";
  for (std::size_t end = text.find('\n'); end != std::string_view::npos;) {
    const std::size_t next = text.find_first_not_of(kBlank, end);
    if (next == std::string_view::npos) break;
    if (text[next] == '{' && trimmed(text.substr(0, end)).ends_with('}')) return next;
    end = text.find('\n', next);
  }
  return text.size();
}

}  // namespace

std::vector<Plan> parse_plans(std::string_view text) {
  std::vector<Plan> plans;
  std::size_t line = 1;
  do {
    const std::string_view one = text.substr(0, first_plan_size(text));
    const auto read = [&] { return PlanReader().read(one, line); };
    plans.push_back(plans.empty() ? read()
                                  : within(fmt::format("plan {}", plans.size() + 1), read));
    line += std::ranges::count(one, '\n');
    text.remove_prefix(one.size());
  } while (!text.empty());
  return plans;
}

}  // namespace gridtour::io
