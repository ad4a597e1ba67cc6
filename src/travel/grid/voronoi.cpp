#include "travel/grid/voronoi.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "base/disjoint_sets.hpp"

namespace gridtour {

Voronoi::Voronoi(const Grid& grid, std::span<const int> stops, std::span<const Cost> penalties)
    : grid_(grid),
      stops_(stops),
      starts_(penalties.begin(), penalties.end()),
      flood_(Flood::on(grid)) {
  const Cost least = *std::ranges::min_element(starts_);
  std::vector<Flood::Source> sources;
  for (int node = 0; node < static_cast<int>(stops.size()); ++node) {
    starts_[node] -= least;
    sources.push_back({stops[node], starts_[node], node});
  }
  flood_->label_from(std::move(sources));
  find_crossings();
}

void Voronoi::find_crossings() {
  // Each stop chains its crossings to higher stops. It has few, so a look-up is a short walk.
  std::vector<int> heads(stops_.size(), kNone);
  std::vector<int> nexts;
  const auto offer = [&](const Crossing& crossing) {
    const Edge& edge = crossing.edge;
    int& head = heads[std::min(edge.a, edge.b)];
    constexpr int kLongestWalk = 16;  // Past this, a repeated pair is cheaper than the walk.
    for (int k = head, walked = 0; k != kNone && walked < kLongestWalk; k = nexts[k], ++walked) {
      const Edge& known = crossings_[k].edge;
      if (known.a + known.b != edge.a + edge.b) continue;
      if (edge.cost < known.cost) crossings_[k] = crossing;
      return;
    }
    nexts.push_back(std::exchange(head, static_cast<int>(crossings_.size())));
    crossings_.push_back(crossing);
  };

  const Flood& flood = *flood_;
  const auto offer_step = [&](int spot, int direction) {
    const int next = spot + grid_.offset(direction);
    const int a = flood.label(spot);
    const int b = flood.label(next);
    const Cost weight = flood.cost(spot) + grid_.step_cost(spot, direction) + flood.cost(next);
    offer({{a, b, weight - starts_[a] - starts_[b]}, spot, direction});
  };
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
  for (int node = 0; node < static_cast<int>(stops_.size()); ++node) {
    const int owner = flood_->label(stops_[node]);
    if (owner != node) offer({{node, owner, flood_->cost(stops_[node]) - starts_[owner]}});
  }
}

std::vector<Crossing> Voronoi::spanning_tree() const {
  std::vector<std::pair<Cost, int>> order;
  order.reserve(crossings_.size());
  for (const Crossing& crossing : crossings_) {
    const Edge& edge = crossing.edge;
    order.emplace_back(edge.cost + starts_[edge.a] + starts_[edge.b], order.size());
  }
  std::ranges::sort(order);
  DisjointSets sets(static_cast<int>(stops_.size()));
  std::vector<Crossing> tree;
  for (const auto& entry : order) {
    const Crossing& crossing = crossings_[entry.second];
    if (sets.join(crossing.edge.a, crossing.edge.b)) tree.push_back(crossing);
  }
  return tree;
}

}  // namespace gridtour
