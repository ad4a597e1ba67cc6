// Breadth-first search under `four` on plain floor, with a bit for each cell and a word for each
// tile of 8 x 8. It takes a third of the time of `Flood`, but keeps no cost for each cell.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "travel/grid/grid.hpp"
#include "travel/grid/tiling.hpp"

namespace gridtour {

class TileFlood {
 public:
  static bool suits(const Grid& grid) {
    return grid.open_ground().moves == Moves::four && !grid.has_terrain() && grid.is_regular();
  }
  static std::shared_ptr<TileFlood> on(const Grid& grid) {
    return grid.searches().tile_floods.lend(grid);
  }
  explicit TileFlood(const Grid& grid);

  /// Calls `visit(tile, cells, steps)` for the cells of a tile that are so many steps away, nearest
  /// first, until it returns false.
  template <class Visit>
  void from(Cell source, Visit&& visit) {
    start(source);
    for (int steps = 0; count_ > 0 && spread(steps, visit);) ++steps;
    is_unfinished_ = false;
  }

  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  /// The cell must be floor.
  [[nodiscard]] bool has_visited(Cell cell) const {
    return (tiles_[tiling_.tile_of(cell)].open & Tiling::bit_of(cell)) == 0;
  }
  /// Whether a step from a visited cell to the floor beside it leads towards the source.
  [[nodiscard]] bool leads_back(Cell cell, Cell next) const;

 private:
  struct Tile {
    std::uint64_t floor = 0;
    std::uint64_t open = 0;                 // Floor that has not been visited.
    std::array<std::uint64_t, 2> fronts{};  // For an even and an odd count of steps.
    std::uint64_t twos = 0;                 // Bit 1 of each visited cell's steps.
  };

  void start(Cell source);

  template <class Visit>
  bool spread(int steps, Visit& visit) {
    constexpr std::uint64_t kLeft = 0x0101'0101'0101'0101;
    constexpr std::uint64_t kRight = kLeft << 7;
    const int now = steps & 1;
    const std::uint64_t two = (steps & 2) != 0 ? ~std::uint64_t{0} : 0;
    const int across = tiling_.across();
    Tile* const tiles = tiles_.data();
    const int* const front = fronts_[now].data();
    int* const next = fronts_[1 - now].data();
    int* const entered = entered_.data();
    int entered_count = entered_count_;
    int next_count = 0;
    const auto reach = [&](int number, std::uint64_t cells) {
      Tile& tile = tiles[number];
      cells &= tile.open;
      if (cells == 0) return;
      next[next_count] = number;
      next_count += static_cast<int>(tile.fronts[1 - now] == 0);
      tile.fronts[1 - now] |= cells;
    };

    bool goes_on = true;
    for (int k = 0, count = count_; k < count; ++k) {
      const int number = front[k];
      Tile& tile = tiles[number];
      const std::uint64_t cells = std::exchange(tile.fronts[now], 0);
      if (!goes_on) continue;
      entered[entered_count] = number;
      entered_count += static_cast<int>(tile.open == tile.floor);
      tile.open &= ~cells;
      tile.twos |= cells & two;
      goes_on = visit(number, cells, steps);
      reach(number, (cells << 1 & ~kLeft) | (cells >> 1 & ~kRight) | cells << 8 | cells >> 8);
      reach(number - 1, (cells & kLeft) << 7);
      reach(number + 1, (cells & kRight) >> 7);
      reach(number - across, cells << 56);
      reach(number + across, cells >> 56);
    }
    entered_count_ = entered_count;
    count_ = next_count;
    for (int k = 0; !goes_on && k < next_count; ++k) tiles[next[k]].fronts[1 - now] = 0;
    return goes_on;
  }

  Tiling tiling_;
  std::vector<Tile> tiles_;
  Cell source_;
  // Lists of tiles, each with room for all: those on the front, and those with visited cells.
  std::array<std::vector<int>, 2> fronts_;
  int count_ = 0;
  std::vector<int> entered_;
  int entered_count_ = 0;
  bool is_unfinished_ = false;  // After an exception, the lists are out of date.
};

}  // namespace gridtour
