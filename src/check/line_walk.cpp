#include "check/line_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "check/fault.hpp"

namespace gridtour::checking {
namespace {

/// The part of a line, from 0 at its beginning to 1 at its end, that lies in a row or a column.
/// Equal fractions of whole numbers divide to equal doubles, so a corner is met exactly.
std::pair<double, double> part_within(int band, int from, int to) {
  if (from == to) return band == from ? std::pair(0.0, 1.0) : std::pair(1.0, 0.0);
  const double near = (band - from - 0.5) / (to - from);
  const double far = (band - from + 0.5) / (to - from);
  return {std::max(0.0, std::min(near, far)), std::min(1.0, std::max(near, far))};
}

struct ClippedLine {
  double cost = 0;
  std::string_view fault{};
};

/// Clips the line to each cell near it.
ClippedLine clip_line(const GridRules& rules, Cell from, Cell to, bool cut_corners) {
  if (from == to) return {.fault = "goes nowhere"};
  const double across = to.x - from.x;
  const double down = to.y - from.y;
  double mean = 0;
  for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
    const auto [enters, leaves] = part_within(x, from.x, to.x);
    const int top = from.y + static_cast<int>(std::floor(std::min(enters * down, leaves * down)));
    const int bottom = from.y + static_cast<int>(std::ceil(std::max(enters * down, leaves * down)));
    for (int y = top; y <= bottom; ++y) {
      const auto [begins, ends] = part_within(y, from.y, to.y);
      const double share = std::min(leaves, ends) - std::max(enters, begins);
      if (share < 0 || (share == 0 && cut_corners)) continue;
      if (!rules.map().is_floor({x, y})) return {.fault = "meets a wall"};
      if (share == 0) continue;
      const Arrow arrow = rules.map().arrow({x, y});
      if ((arrow == Arrow::right && across < 0) || (arrow == Arrow::left && across > 0) ||
          (arrow == Arrow::down && down < 0) || (arrow == Arrow::up && down > 0)) {
        return {.fault = "goes against an arrow"};
      }
      mean += share * rules.map().cost({x, y});
    }
  }
  const bool is_king = rules.moves() == Moves::king;
  return {mean * (is_king ? std::max(std::abs(across), std::abs(down)) : std::hypot(across, down))};
}

}  // namespace

LineWalk::LineWalk(const Floor& floor, const Route& route, bool cut_corners)
    : floor_(floor), route_(route), cut_corners_(cut_corners) {
  if (floor.rules.moves() == Moves::knight || floor.rules.moves() == Moves::diagonal_only) {
    throw Fault("its path is smooth, which these moves do not allow");
  }
  if (!route.length) throw Fault("it lacks 'length', though its path is smooth");
}

double LineWalk::cost_of_step() const {
  const Point from = route_.path[step_];
  const Point to = route_.path[step_ + 1];
  const Cell here = floor_.cell_of(from);
  const Cell goal = floor_.cell_of(to);
  const ClippedLine line = clip_line(floor_.rules, here, goal, cut_corners_);
  const std::optional<double> link = floor_.rules.links().cost(here, goal);
  if (line.fault.empty()) return std::min(line.cost, link.value_or(line.cost));
  if (link) return *link;
  throw Fault(fmt::format("step {} of the path, from {},{} to {},{}, {}", step_ + 1, from.x, from.y,
                          to.x, to.y, line.fault));
}

void LineWalk::walk_to(std::int64_t step, double cost) {
  double lines = 0;
  for (; step_ < step; ++step_) lines += cost_of_step();
  const double steps = cost - std::exchange(cost_, cost);
  if (lines > steps * (1 + kRelativeSlack) + cost * kRoundingSlack) {
    throw Fault("its lines cost more than the steps that they replace");
  }
}

void LineWalk::walk_to_stop(std::size_t index, Cell cell, double cost) {
  const std::int64_t step = route_.stops[index].step;
  if (step < step_ || step >= std::ssize(route_.path) || (index == 0 && step != 0)) {
    throw Fault("its 'step' is missing, or out of turn");
  }
  if (const Point point = route_.path[step]; floor_.cell_of(point) != cell) {
    throw Fault(
        fmt::format("at its step {} the path is elsewhere, at {},{}", step, point.x, point.y));
  }
  walk_to(step, cost);
}

void LineWalk::finish(bool loops, double cost) {
  const std::int64_t last = std::ssize(route_.path) - 1;
  if (!loops && step_ != last) throw Fault("the path goes on after its end");
  if (loops && floor_.cell_of(route_.path.back()) != floor_.cell_of(route_.path.front())) {
    throw Fault("the path does not return to its first stop");
  }
  walk_to(last, cost);
}

void require_own_length(const Floor& floor, const Route& route, double unit) {
  if (!route.length || route.path.empty()) return;
  // Where a link joins the ends of a straight walk, the path does not say which was taken.
  double least = 0;
  double most = 0;
  for (std::size_t k = 1; k < route.path.size(); ++k) {
    const Cell from = floor.cell_of(route.path[k - 1]);
    const Cell to = floor.cell_of(route.path[k]);
    const double line = std::hypot(to.x - from.x, to.y - from.y);
    const std::optional<double> link = floor.rules.links().cost(from, to);
    const double other =
        link && !clip_line(floor.rules, from, to, true).fault.empty() ? *link : line;
    least += std::min(other, link.value_or(other)) * unit;
    most += std::max(other, link.value_or(other)) * unit;
  }
  const double nearest = std::clamp(*route.length, least, most);
  if (!agrees(*route.length, nearest)) {
    throw Fault(fmt::format("its length is given as {}, but is {}", *route.length, nearest));
  }
}

}  // namespace gridtour::checking
