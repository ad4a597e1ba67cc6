#include "check/floor.hpp"

#include <fmt/format.h>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "check/fault.hpp"

namespace gridtour::checking {

Floor::Floor(const Job& job)
    : rules(walkable_map(job), job.moves.value_or(job.map->data().default_moves), job.cut_corners),
      regions(rules),
      snap(job.snap) {}

Cell Floor::cell_of(Point point) const {
  const std::optional<Cell> cell = map().cell_at(point);
  if (!cell) throw Fault(fmt::format("{},{} is outside the map", point.x, point.y));
  if (!map().data().frame && map().centre_of(*cell) != point) {
    throw Fault(fmt::format("{},{} is not a cell", point.x, point.y));
  }
  return *cell;
}

std::optional<Cell> Floor::nearest(const Position& position, const std::set<int>* among) const {
  // The distance includes its border, even if it is typed in decimals.
  constexpr double kBorderSlack = 1e-9;
  std::optional<Cell> found;
  std::tuple best(snap + kBorderSlack, 0.0, 0.0);
  const auto consider = [&](Cell cell) {
    if (!map().is_floor(cell) || (among != nullptr && !among->contains(regions.of(cell)))) return;
    const Point centre = map().centre_of(cell);
    const std::tuple rank(std::hypot(centre.x - position.x, centre.y - position.y), centre.y,
                          centre.x);
    if (rank >= best) return;
    best = rank;
    found = cell;
  };
  const Cell middle = map().cell_at({position.x, position.y}).value();
  const int width = map().width();
  const int height = map().height();
  // Ever larger squares, until all of the next one is too far.
  for (int gap = 0; gap < std::max(width, height); ++gap) {
    if ((gap - 1) * map().resolution() > std::get<0>(best)) break;
    for (const int side : {-gap, gap}) {
      for (int x = std::max(0, middle.x - gap); x < std::min(width, middle.x + gap + 1); ++x) {
        consider({x, middle.y + side});
      }
      for (int y = std::max(0, middle.y - gap); y < std::min(height, middle.y + gap + 1); ++y) {
        consider({middle.x + side, y});
      }
    }
  }
  return found;
}

}  // namespace gridtour::checking
