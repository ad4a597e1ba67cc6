#include "job/inflation.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace gridtour {
namespace {

constexpr float kNoWallInSight = std::numeric_limits<float>::infinity();

/// The nearest wall of one column, and the x from which no earlier column has a nearer one.
struct ColumnWall {
  double x = 0;
  double rows = 0;
  double from = 0;
};

/// Turns distances within each column into distances in the plane.
void spread_along(std::span<float> row, std::vector<ColumnWall>& envelope) {
  envelope.clear();
  for (std::size_t x = 0; x < row.size(); ++x) {
    if (row[x] == kNoWallInSight) continue;
    ColumnWall wall{static_cast<double>(x), row[x], -1};
    for (; !envelope.empty(); envelope.pop_back()) {
      const ColumnWall& last = envelope.back();
      const double rise = (wall.rows * wall.rows - last.rows * last.rows) / (wall.x - last.x);
      wall.from = (wall.x + last.x + rise) / 2;
      if (wall.from > last.from) break;
    }
    envelope.push_back(wall);
  }
  if (envelope.empty()) return;
  auto wall = envelope.begin();
  for (std::size_t column = 0; column < row.size(); ++column) {
    const auto x = static_cast<double>(column);
    while (wall + 1 != envelope.end() && wall[1].from <= x) ++wall;
    row[column] =
        static_cast<float>(std::sqrt((x - wall->x) * (x - wall->x) + wall->rows * wall->rows));
  }
}

}  // namespace

std::vector<float> distances_to_walls(const MapData& map) {
  const auto width = static_cast<std::size_t>(map.width);
  std::vector<float> away(map.ground.size());
  for (std::size_t cell = 0; cell < away.size(); ++cell) {
    if (map.ground[cell] != Ground::floor) continue;
    away[cell] = cell < width ? kNoWallInSight : away[cell - width] + 1;
  }
  for (std::size_t cell = away.size() - width; cell-- > 0;) {
    away[cell] = std::min(away[cell], away[cell + width] + 1);
  }
  std::vector<ColumnWall> envelope;
  for (std::size_t row = 0; row < away.size(); row += width) {
    spread_along(std::span(away).subspan(row, width), envelope);
  }
  return away;
}

void inflate_walls(MapData& map, double clearance, double radius) {
  constexpr double kSurcharge = 3;
  constexpr double kDecay = 3;
  constexpr double kSteps = 100;  // Decimal costs add up exactly, and are alike on every machine.
  if (radius <= clearance) return;
  const std::vector<float> away = distances_to_walls(map);
  map.costs.resize(map.ground.size(), 1);
  for (std::size_t cell = 0; cell < away.size(); ++cell) {
    if (away[cell] > radius || away[cell] <= clearance) continue;
    const double share = (away[cell] - clearance) / (radius - clearance);
    const double factor =
        std::round((1 + kSurcharge * std::exp(-kDecay * share)) * kSteps) / kSteps;
    map.costs[cell] = std::min(map.costs[cell] * factor, limits::kCellCost);
  }
}

}  // namespace gridtour
