#include "travel/grid/voronoi.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace gridtour {

Voronoi::Voronoi(const Grid& grid, std::span<const int> stops, std::span<const Cost> penalties)
    : grid_(grid), stops_(stops), flood_(Flood::on(grid)), borders_(*flood_, stops, penalties) {
  const Flood& flood = *flood_;
  const auto offer_step = [&](int spot, int direction) {
    const int next = spot + grid_.offset(direction);
    const int a = flood.label(spot);
    const int b = flood.label(next);
    const Cost weight = flood.cost(spot) + grid_.step_cost(spot, direction) + flood.cost(next);
    borders_.offer({{a, b, weight}, spot, direction});
  };
  for (const Jump& jump : grid.jumps()) {
    if (flood.cost(jump.from) == kUnreachable || flood.label(jump.from) >= flood.label(jump.to))
      continue;
    borders_.offer({{flood.label(jump.from), flood.label(jump.to),
                     flood.cost(jump.from) + jump.cost + flood.cost(jump.to)}});
  }
  // Borders are rare, so they are marked for a stretch of spots at a time, in a loop with no
  // branch.
  constexpr int kStretch = 256;
  const int margin = grid_.spot_of({0, 0});
  for (int first = margin; first < grid_.spots() - margin; first += kStretch) {
    const int count = std::min(kStretch, grid_.spots() - margin - first);
    const int* const labels = flood.all_labels() + first;
    const std::uint8_t* const exits = grid_.all_exits() + first;
    std::array<std::uint8_t, kStretch> borders{};
    for (int direction = 0; direction < grid_.directions() / 2; ++direction) {
      const int offset = grid_.offset(direction);
      const auto bit = static_cast<std::uint8_t>(1U << direction);
      for (int k = 0; k < count; ++k) {
        const int differs = -static_cast<int>(labels[k] != labels[k + offset]);
        borders[k] |= exits[k] & bit & differs;
      }
    }
    for (int k = 0; k < count; ++k) {
      if (borders[k] == 0 || flood.cost(first + k) == kUnreachable) continue;
      for (unsigned ways = borders[k]; ways != 0; ways &= ways - 1) {
        offer_step(first + k, std::countr_zero(ways));
      }
    }
  }
}

}  // namespace gridtour
