#include "check/path_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <string_view>

#include "check/fault.hpp"

namespace gridtour::checking {
namespace {

struct StraightWalk {
  double length = 0;
  std::string_view fault{};
};

/// One move, or the same move several times.
StraightWalk walk_straight(const GridRules& rules, Cell here, Cell goal) {
  const int moves = std::gcd(goal.x - here.x, goal.y - here.y);
  if (moves == 0) return {.fault = "goes nowhere"};
  const Cell move{(goal.x - here.x) / moves, (goal.y - here.y) / moves};
  double length = 0;
  while (here != goal) {
    const Cell next{here.x + move.x, here.y + move.y};
    if (!rules.map().is_floor(next)) return {.fault = "meets a wall"};
    if (rules.is_against_arrow(here, next)) return {.fault = "goes against an arrow"};
    const std::optional<double> cost = rules.step(here, next);
    if (!cost) return {.fault = "breaks the rule of moves"};
    length += *cost;
    here = next;
  }
  return {length};
}

}  // namespace

/// One entry of a path follows from the last by a straight walk or a link, whichever costs less.
void PathWalk::walk_to(std::int64_t step) {
  const GridRules& rules = floor_.rules;
  for (; step_ < step; ++step_) {
    const Point from = route_.path[step_];
    const Point to = route_.path[step_ + 1];
    const Cell here = floor_.cell_of(from);
    const Cell goal = floor_.cell_of(to);
    const StraightWalk walk = walk_straight(rules, here, goal);
    const std::optional<double> link = rules.links().cost(here, goal);
    if (walk.fault.empty()) {
      length_ += std::min(walk.length, link.value_or(walk.length));
    } else if (link) {
      length_ += *link;
    } else {
      throw Fault(fmt::format(
          "step {} of the path, from {},{} to {},{}, {}", step_ + 1, from.x, from.y, to.x, to.y,
          rules.links().cost(goal, here) ? "goes against a one-way link" : walk.fault));
    }
  }
}

double PathWalk::length_to_stop(std::size_t index, Cell cell) {
  const std::int64_t step = route_.stops[index].step;
  if (step < 0) throw Fault("it lacks 'step', though the route has a path");
  if (step >= std::ssize(route_.path)) throw Fault(fmt::format("the path has no step {}", step));
  if (step < step_) throw Fault(fmt::format("its step {} is before the last stop's", step));
  if (index == 0 && step != 0) throw Fault("the path does not begin at this first stop");
  walk_to(step);
  const Point point = route_.path[step];
  if (floor_.cell_of(point) != cell) {
    throw Fault(
        fmt::format("at its step {} the path is elsewhere, at {},{}", step, point.x, point.y));
  }
  return length_;
}

double PathWalk::whole_length(const AgentEnds& agent) {
  const std::int64_t last = std::ssize(route_.path) - 1;
  if (step_ == last && (!agent.loops || last == 0)) return length_;
  if (route_.stops.empty()) throw Fault("it walks, though it has no stops");
  if (agent.end != kNone) throw Fault("the path goes on after its end");
  walk_to(last);
  if (agent.loops && floor_.cell_of(route_.path.back()) != floor_.cell_of(route_.path.front())) {
    throw Fault("the path does not return to its first stop");
  }
  return length_;
}

}  // namespace gridtour::checking
