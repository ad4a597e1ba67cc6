// Seeded floors with arrows and links, and the slow and obvious distances on them.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "random_maps.hpp"

namespace gridtour::oracle {

struct OneWayWorld {
  World ground;

  [[nodiscard]] const Map& map() const { return ground.map; }

  /// The least of the ways from one cell to another in one step.
  [[nodiscard]] double step(Cell a, Cell b) const {
    double cost = ground.step(a, b);
    if (cost != kNoWay && (opposes(a, a, b) || opposes(b, a, b))) cost = kNoWay;
    for (const CellLink& link : map().data().links) {
      if ((link.from == a && link.to == b) || (link.both && link.from == b && link.to == a)) {
        cost = std::min(cost, link.cost);
      }
    }
    return cost;
  }

  /// Bellman and Ford's algorithm. The result is indexed by `Map::index_of`.
  [[nodiscard]] std::vector<double> distances_from(Cell source, bool either_way = false) const {
    std::vector<double> far(map().data().ground.size(), kNoWay);
    far[map().index_of(source)] = 0;
    std::vector<Cell> changed{source};
    for (std::size_t next = 0; next < changed.size(); ++next) {
      const Cell a = changed[next];
      const auto try_step = [&](Cell b) {
        if (!map().is_floor(b)) return;
        const double cost =
            far[map().index_of(a)] + std::min(step(a, b), either_way ? step(b, a) : kNoWay);
        if (cost == kNoWay || cost >= far[map().index_of(b)] * (1 - 1e-12)) return;
        far[map().index_of(b)] = cost;
        changed.push_back(b);
      };
      for (int k = 0; k < 25; ++k) try_step({a.x + k % 5 - 2, a.y + k / 5 - 2});
      for (const CellLink& link : map().data().links) {
        if (link.from == a) try_step(link.to);
        if (link.to == a) try_step(link.from);
      }
    }
    return far;
  }

  /// From the row's cell to the column's.
  [[nodiscard]] std::vector<std::vector<double>> distances_among(const std::vector<Cell>& cells,
                                                                 bool either_way = false) const {
    std::vector<std::vector<double>> table;
    for (const Cell from : cells) {
      const std::vector<double> far = distances_from(from, either_way);
      table.emplace_back();
      for (const Cell to : cells) table.back().push_back(far[map().index_of(to)]);
    }
    return table;
  }

  /// Up to `count` distinct floor cells, which steps and links join in one direction or the other.
  [[nodiscard]] std::vector<Cell> pick_joined_cells(Random& random, int count) const {
    std::vector<Cell> cells = ground.pick_cells(random, map().width() * map().height(), false);
    const std::vector<double> far = distances_from(cells.front(), true);
    std::erase_if(cells, [&](Cell cell) { return far[map().index_of(cell)] == kNoWay; });
    if (std::ssize(cells) > count) cells.resize(count);
    return cells;
  }

 private:
  [[nodiscard]] bool opposes(Cell cell, Cell from, Cell to) const {
    const Arrow arrow = map().arrow(cell);
    return (arrow == Arrow::right && to.x < from.x) || (arrow == Arrow::left && to.x > from.x) ||
           (arrow == Arrow::down && to.y < from.y) || (arrow == Arrow::up && to.y > from.y);
  }
};

/// Any ground and move rule, with this share of arrows. Links are free, cheap, dear or not whole;
/// on half of the floors they all go both ways.
inline OneWayWorld one_way_world(Random& random, int least_side, int most_side, double arrows) {
  World world = random_world(random, least_side, most_side);
  MapData data = world.map.data();
  data.arrows.resize(arrows > 0 ? data.ground.size() : 0);
  for (std::size_t cell = 0; cell < data.arrows.size(); ++cell) {
    if (data.ground[cell] == Ground::floor && random.fraction() < arrows) {
      data.arrows[cell] = static_cast<Arrow>(1 + random.below(4));
    }
  }
  const std::vector<Cell> ends = world.pick_cells(random, 8, false);
  const bool all_go_both_ways = random.below(2) == 0;
  for (int left = arrows > 0 && random.below(2) == 0 ? 0 : 1 + random.below(5); left > 0; --left) {
    data.links.push_back({random.pick(ends), random.pick(ends),
                          random.pick(std::array{0.0, 0.0, 1.0, 1.0, 2.0, 3.0, 20.0, 0.5, 1.0 / 3}),
                          all_go_both_ways || random.below(2) == 0});
  }
  world.map = Map(std::move(data));
  return {std::move(world)};
}

/// From links alone to floor that is mostly dead ends.
inline OneWayWorld one_way_world(Random& random, int least_side, int most_side) {
  return one_way_world(random, least_side, most_side, random.pick(std::array{0.0, 0.1, 0.3, 0.7}));
}

}  // namespace gridtour::oracle
