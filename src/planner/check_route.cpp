#include "planner/check_route.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace gridtour::checking {
namespace {

constexpr double kRelativeSlack = 1e-6;
constexpr double kRoundingSlack = 1e-10;
constexpr const char* kSameOptions = "; give check the same options as solve";

/// There is a start stop first, and an end stop last, just where the agent has such a place.
void require_ends(const CompiledAgent& agent, const std::vector<Stop>& stops) {
  const auto require = [&](StopKind kind, bool expected, std::string_view name, bool first) {
    const auto is_it = [kind](const Stop& stop) { return stop.kind == kind; };
    const auto count = std::count_if(stops.begin(), stops.end(), is_it);
    if (!expected && count > 0) {
      throw Fault(fmt::format("the agent has no {} to stop at{}", name, kSameOptions));
    }
    if (expected && (count != 1 || !is_it(first ? stops.front() : stops.back()))) {
      throw Fault(fmt::format("the {} stop, and no other, must be of the kind '{}'{}",
                              first ? "first" : "last", name, count == 0 ? kSameOptions : ""));
    }
  };
  require(StopKind::start, agent.start != kNone, "start", true);
  require(StopKind::end, agent.end != kNone, "end", false);
}

std::string misplaced(const Stop& stop, const Position& at) {
  const std::string where = fmt::format("{},{}", at.x, at.y);
  if (stop.kind == StopKind::target) {
    return fmt::format("target {} cannot be served from {}", stop.target, where);
  }
  if (stop.kind == StopKind::depot) return where + " is not a depot";
  return where + " is not the agent's " + (stop.kind == StopKind::start ? "start" : "end") +
         kSameOptions;
}

double in_units(Load load) { return static_cast<double>(load) / kLoadUnit; }

}  // namespace

bool agrees(double claimed, double real) {
  const double slack = real == std::round(real) ? kRoundingSlack : kRelativeSlack;
  return std::isfinite(real) && std::abs(claimed - real) <= slack * real;
}

RouteReplay::RouteReplay(const Job& job, const CompiledJob& compiled, bool states_loads)
    : job_(job),
      compiled_(compiled),
      states_loads_(states_loads),
      unit_(job.cell_size.value_or(1) * (compiled.map ? compiled.map->resolution() : 1)),
      tasks_(job.targets.size(), kNone),
      served_(compiled.targets.size()) {
  if (compiled.map) rules_.emplace(*compiled.map, compiled.moves, job.cut_corners);
  for (int task = 0; task < compiled.problem.tasks(); ++task) tasks_[compiled.targets[task]] = task;
}

double RouteReplay::cost_of(const CompiledAgent& agent, const Route& route) {
  const bool has_path = !route.path.empty();
  if (has_path && !compiled_.map) throw Fault("it has a path, but the job has no map");
  require_ends(agent, route.stops);
  Walked walked;
  Load load = 0;
  Nodes first;
  Nodes last;
  Nodes here;
  for (std::size_t index = 0; index < route.stops.size(); ++index) {
    const Stop& stop = route.stops[index];
    try {
      find_nodes(agent, stop, here);
      if (has_path) {
        walk_to_stop(route, index, here.front(), walked);
      } else if (index > 0) {
        walked.length += leg_length(last, here, stop.cost_so_far / unit_ - walked.length);
      }
      if (!agrees(stop.cost_so_far, walked.length * unit_)) {
        throw Fault(fmt::format("cost_so_far is {}, but it costs {} to get here", stop.cost_so_far,
                                walked.length * unit_));
      }
      carry(agent, stop, load);
    } catch (const Fault& fault) {
      throw Fault(fmt::format("stop {}: {}", index, fault.what()));
    }
    if (index == 0) first = here;
    last.swap(here);
  }
  if (load > 0) throw Fault(fmt::format("a load of {} never reaches a depot", in_units(load)));
  if (has_path) {
    finish_path(agent, route, walked);
  } else if (agent.loops && !first.empty()) {
    walked.length += leg_length(last, first, route.cost / unit_ - walked.length);
  }
  if (!agrees(route.cost, walked.length * unit_)) {
    throw Fault(
        fmt::format("its cost is given as {}, but it costs {}", route.cost, walked.length * unit_));
  }
  return walked.length * unit_;
}

std::optional<int> RouteReplay::forgotten_target() const {
  const auto task = std::find(served_.begin(), served_.end(), false);
  if (task == served_.end()) return std::nullopt;
  return compiled_.targets[task - served_.begin()];
}

void RouteReplay::find_nodes(const CompiledAgent& agent, const Stop& stop, Nodes& nodes) {
  std::span<const int> allowed = compiled_.problem.depots;
  if (stop.kind == StopKind::start) allowed = {&agent.start, 1};
  if (stop.kind == StopKind::end) allowed = {&agent.end, 1};
  if (stop.kind == StopKind::target) {
    const int task = task_of(stop.target);
    if (served_[task]) throw Fault(fmt::format("target {} is served twice", stop.target));
    served_[task] = true;
    allowed = compiled_.problem.places(task);
  }
  if (allowed.empty()) throw Fault("the job has no depot to stop at");
  if (!stop.at) {
    if (!job_.matrix) throw Fault("it lacks 'at'");
    nodes.assign(allowed.begin(), allowed.end());
    return;
  }
  const Position& at = *stop.at;
  const auto found =
      std::find_if(allowed.begin(), allowed.end(), [&](int node) { return is_at(node, at); });
  if (found == allowed.end()) throw Fault(misplaced(stop, at));
  nodes.assign(1, *found);
}

int RouteReplay::task_of(int target) const {
  if (target < 0 || target >= std::ssize(tasks_)) {
    throw Fault(fmt::format("the job has no target {}", target));
  }
  if (tasks_[target] == kNone) throw Fault(fmt::format("target {} cannot be served", target));
  return tasks_[target];
}

bool RouteReplay::is_at(int node, const Position& at) const {
  if (compiled_.map) return cell_of({at.x, at.y}) == compiled_.cells[node];
  const auto same = [](double a, double b) {
    return std::abs(a - b) <= kRoundingSlack * std::abs(b);
  };
  const Position place = compiled_.position_of(node);
  return same(at.x, place.x) && same(at.y, place.y) &&
         std::equal(at.more.begin(), at.more.end(), place.more.begin(), place.more.end(), same);
}

void RouteReplay::carry(const CompiledAgent& agent, const Stop& stop, Load& load) const {
  if (stop.kind == StopKind::depot) load = 0;
  if (stop.kind == StopKind::target) load += compiled_.problem.loads[task_of(stop.target)];
  if (load > agent.capacity) {
    throw Fault(fmt::format("the load of {} is over the capacity of {}", in_units(load),
                            in_units(agent.capacity)));
  }
  if (states_loads_ && !agrees(stop.load, in_units(load))) {
    throw Fault(fmt::format("the load is given as {}, but is {}", stop.load, in_units(load)));
  }
}

Cell RouteReplay::cell_of(Point point) const {
  const Map& map = *compiled_.map;
  const std::optional<Cell> cell = map.cell_at(point);
  if (!cell) throw Fault(fmt::format("{},{} is outside the map", point.x, point.y));
  if (!map.data().frame && map.centre_of(*cell) != point) {
    throw Fault(fmt::format("{},{} is not a cell", point.x, point.y));
  }
  return *cell;
}

/// One entry of a path follows from the last by one move, or by the same move several times.
void RouteReplay::walk_to(std::int64_t step, const Route& route, Walked& walked) const {
  for (; walked.step < step; ++walked.step) {
    const Point from = route.path[walked.step];
    const Point to = route.path[walked.step + 1];
    const auto fault = [&](std::string_view why) {
      return Fault(fmt::format("step {} of the path, from {},{} to {},{}, {}", walked.step + 1,
                               from.x, from.y, to.x, to.y, why));
    };
    Cell here = cell_of(from);
    const Cell goal = cell_of(to);
    const int moves = std::gcd(goal.x - here.x, goal.y - here.y);
    if (moves == 0) throw fault("goes nowhere");
    const Cell move{(goal.x - here.x) / moves, (goal.y - here.y) / moves};
    while (here != goal) {
      const Cell next{here.x + move.x, here.y + move.y};
      if (!compiled_.map->is_floor(next)) throw fault("meets a wall");
      const std::optional<double> cost = rules_->step(here, next);
      if (!cost) throw fault("breaks the rule of moves");
      walked.length += *cost;
      here = next;
    }
  }
}

void RouteReplay::walk_to_stop(const Route& route, std::size_t index, int node,
                               Walked& walked) const {
  const std::int64_t step = route.stops[index].step;
  if (step < 0) throw Fault("it lacks 'step', though the route has a path");
  if (step >= std::ssize(route.path)) throw Fault(fmt::format("the path has no step {}", step));
  if (step < walked.step) throw Fault(fmt::format("its step {} is before the last stop's", step));
  if (index == 0 && step != 0) throw Fault("the path does not begin at this first stop");
  walk_to(step, route, walked);
  const Point point = route.path[step];
  if (cell_of(point) != compiled_.cells[node]) {
    throw Fault(
        fmt::format("at its step {} the path is elsewhere, at {},{}", step, point.x, point.y));
  }
}

void RouteReplay::finish_path(const CompiledAgent& agent, const Route& route,
                              Walked& walked) const {
  const std::int64_t last = std::ssize(route.path) - 1;
  if (walked.step == last && (!agent.loops || last == 0)) return;
  if (route.stops.empty()) throw Fault("it walks, though it has no stops");
  if (agent.end != kNone) throw Fault("the path goes on after its end");
  walk_to(last, route, walked);
  if (agent.loops && cell_of(route.path.back()) != cell_of(route.path.front())) {
    throw Fault("the path does not return to its first stop");
  }
}

double RouteReplay::distance(int from, int to) {
  if (from == to) return 0;
  if (rules_) return rules_->shortest(compiled_.cells[from], compiled_.cells[to]);
  if (job_.matrix) {
    const auto row = static_cast<std::size_t>(compiled_.position_of(from).x);
    const auto column = static_cast<std::size_t>(compiled_.position_of(to).x);
    return row == column ? 0 : job_.matrix->entries[row * job_.matrix->size + column];
  }
  const auto point = [this](std::size_t node) {
    const std::size_t size = compiled_.dimensions;
    return std::span(compiled_.coordinates).subspan(node * size, size);
  };
  return point_distance(job_.metric, point(from), point(to));
}

/// Of the legs between two stops' nodes, the length nearest to the claim. Narrows `to` to match.
double RouteReplay::leg_length(const Nodes& from, Nodes& to, double claimed) {
  double best = std::numeric_limits<double>::infinity();
  std::size_t kept = 0;
  for (const int end : to) {
    for (const int begin : from) {
      const double cost = distance(begin, end);
      if (cost != best && !(std::abs(cost - claimed) >= std::abs(best - claimed))) {
        best = cost;
        kept = 0;
      }
      if (cost == best && (kept == 0 || to[kept - 1] != end)) to[kept++] = end;
    }
  }
  if (!std::isfinite(best)) throw Fault("there is no way here from the stop before");
  to.resize(kept);
  return best;
}

}  // namespace gridtour::checking
