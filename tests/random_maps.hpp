// Seeded maps, and the slow and obvious distances on them.
#pragma once

#include <gridtour/map.hpp>

#include <cmath>
#include <limits>
#include <vector>

#include "base/random.hpp"

namespace gridtour::oracle {

inline constexpr double kNoWay = std::numeric_limits<double>::infinity();

struct World {
  Map map;
  Moves moves = Moves::four;
  bool cut_corners = false;

  [[nodiscard]] double step(Cell a, Cell b) const {
    const int across = std::abs(a.x - b.x);
    const int down = std::abs(a.y - b.y);
    const bool straight = across + down == 1;
    const bool diagonal = across == 1 && down == 1;
    const bool clear = cut_corners || (map.is_floor({a.x, b.y}) && map.is_floor({b.x, a.y}));
    bool allowed = straight || (diagonal && clear);
    if (moves == Moves::four) allowed = straight;
    if (moves == Moves::diagonal_only) allowed = diagonal;
    if (moves == Moves::knight) allowed = across * down == 2;
    if (!allowed || !map.is_floor(b)) return kNoWay;
    return (map.cost(a) + map.cost(b)) / 2 * (moves == Moves::eight && diagonal ? std::sqrt(2) : 1);
  }

  /// Bellman and Ford's algorithm. The result is indexed by `Map::index_of`.
  [[nodiscard]] std::vector<double> distances_from(Cell source) const {
    std::vector<double> far(map.data().ground.size(), kNoWay);
    far[map.index_of(source)] = 0;
    std::vector<Cell> changed{source};
    for (std::size_t next = 0; next < changed.size(); ++next) {
      const Cell a = changed[next];
      for (int k = 0; k < 25; ++k) {
        const Cell b{a.x + k % 5 - 2, a.y + k / 5 - 2};
        const double cost = far[map.index_of(a)] + step(a, b);
        if (cost == kNoWay || cost >= far[map.index_of(b)] * (1 - 1e-12)) continue;
        far[map.index_of(b)] = cost;
        changed.push_back(b);
      }
    }
    return far;
  }

  /// Up to `count` distinct floor cells; all in one region if `connected`.
  [[nodiscard]] std::vector<Cell> pick_cells(Random& random, int count, bool connected) const {
    std::vector<Cell> cells;
    for (int k = 0; k < map.width() * map.height(); ++k) {
      const Cell cell{k % map.width(), k / map.width()};
      if (map.is_floor(cell)) cells.push_back(cell);
    }
    random.shuffle(cells);
    if (connected) {
      const std::vector<double> far = distances_from(cells.front());
      std::erase_if(cells, [&](Cell cell) { return far[map.index_of(cell)] == kNoWay; });
    }
    if (std::ssize(cells) > count) cells.resize(count);
    return cells;
  }
};

/// Open ground, walls, whole and decimal terrain, and costs too far apart for buckets.
inline World random_world(Random& random, int least_side, int most_side) {
  const std::vector<std::vector<double>> palettes{{1},
                                                  {1, 1, 1, 1, kNoWay},
                                                  {1, 1, 1, 1, kNoWay},
                                                  {1, 1, 2, 5, 9, kNoWay},
                                                  {0.1, 0.25, 1, 1.5, 3, kNoWay},
                                                  {1.0 / 3, 1, 1, 5000, kNoWay}};
  const std::vector<double> palette = random.pick(palettes);
  const int width = least_side + random.below(most_side - least_side + 1);
  const int height = least_side + random.below(most_side - least_side + 1);
  std::vector<double> costs(static_cast<std::size_t>(width) * height);
  for (double& cost : costs) cost = random.pick(palette);
  costs.front() = 1;
  return {Map::from_costs(width, height, costs), static_cast<Moves>(random.below(5)),
          random.below(3) == 0};
}

/// A maze with one way between any two cells.
inline Map loopless_maze(Random& random, int rooms) {
  const int side = 2 * rooms - 1;
  std::vector<std::uint8_t> walls(static_cast<std::size_t>(side) * side, 1);
  for (int y = 0; y < side; y += 2) {
    for (int x = 0; x < side; x += 2) {
      walls[y * side + x] = 0;
      const bool opens_left = y == 0 || (x > 0 && random.below(2) == 0);
      if (x + y > 0) walls[y * side + x - (opens_left ? 1 : side)] = 0;
    }
  }
  return Map::from_walls(side, side, walls);
}

}  // namespace gridtour::oracle
