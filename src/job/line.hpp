#pragma once

#include <gridtour/map.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>

namespace gridtour {

/// Follows the line between two cells' centres. Calls `cross(cell, share)` for each cell that holds
/// a share of it, and `brush(cell)` for each that it touches only at a corner. Returns false as
/// soon as one of them does.
template <class Cross, class Brush>
bool follow_line(Cell from, Cell to, const Cross& cross, const Brush& brush) {
  const Cell sign{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  // The line takes `whole` ticks, so that it meets every border at a whole tick.
  const std::int64_t half_row = std::max(1, std::abs(to.x - from.x));
  const std::int64_t half_column = std::max(1, std::abs(to.y - from.y));
  const std::int64_t whole = 2 * half_row * half_column;
  const double tick = 1 / static_cast<double>(whole);
  std::int64_t next_column = to.x == from.x ? whole : half_column;
  std::int64_t next_row = to.y == from.y ? whole : half_row;
  std::int64_t entered = 0;
  for (Cell cell = from;;) {
    const std::int64_t leaves = std::min({next_column, next_row, whole});
    if (!cross(cell, static_cast<double>(leaves - entered) * tick)) return false;
    if (leaves == whole) return true;
    entered = leaves;
    if (next_column == next_row &&
        !(brush(Cell{cell.x + sign.x, cell.y}) && brush(Cell{cell.x, cell.y + sign.y}))) {
      return false;
    }
    if (next_column == leaves) {
      cell.x += sign.x;
      next_column += 2 * half_column;
    }
    if (next_row == leaves) {
      cell.y += sign.y;
      next_row += 2 * half_row;
    }
  }
}

/// The cost of the cells under a line, averaged along it. Nothing if it meets a wall, or crosses a
/// cell against its arrow. Both ends are on the map.
inline std::optional<double> mean_cost_along(const Map& map, Cell from, Cell to, bool cut_corners) {
  const MapData& data = map.data();
  const auto is_floor = [&](Cell cell) { return data.ground[map.index_of(cell)] == Ground::floor; };
  const auto brush = [&](Cell cell) { return cut_corners || is_floor(cell); };
  if (data.costs.empty() && data.arrows.empty()) {
    const auto cross = [&](Cell cell, double /*share*/) { return is_floor(cell); };
    return follow_line(from, to, cross, brush) ? std::optional(1.0) : std::nullopt;
  }
  // In the order of the enumeration.
  const std::array opposes{false, (to.x < from.x), (to.y < from.y), (to.x > from.x),
                           (to.y > from.y)};
  double mean = 0;
  const auto cross = [&](Cell cell, double share) {
    mean += share * map.cost(cell);
    return is_floor(cell) && !opposes[static_cast<std::size_t>(map.arrow(cell))];
  };
  return follow_line(from, to, cross, brush) ? std::optional(mean) : std::nullopt;
}

}  // namespace gridtour
