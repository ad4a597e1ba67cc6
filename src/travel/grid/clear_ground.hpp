// Finds the subgoals that are directly reachable from a cell (Uras, Koenig and Hernandez, 2013):
// those for which every path that would be shortest on open ground is free of walls and of other
// subgoals. Such paths fill a parallelogram, so a scan goes along a diagonal, and sideways from
// each cell no farther than from the one before.
#pragma once

#include <gridtour/map.hpp>

#include <cstdint>
#include <limits>
#include <utility>

#include "travel/grid/bit_rows.hpp"

namespace gridtour {

/// The floor that holds no subgoal. Bit rows have a wall all round, so cell (0, 0) is bit (1, 1).
class ClearGround {
 public:
  explicit ClearGround(BitRows clear) : rows_(std::move(clear)), columns_(rows_.transposed()) {}

  void add_subgoal(Cell cell) {
    rows_.clear(cell.x + 1, cell.y + 1);
    columns_.clear(cell.y + 1, cell.x + 1);
  }

  /// Calls `meet(cell)` for each subgoal below the cell or to its right, and with `all_round` for
  /// the others too. Returns the diagonal steps taken.
  template <class Meet>
  std::int64_t scan(const BitRows& floor, Cell from, bool all_round, Meet&& meet) const {
    const int x = from.x + 1;
    const int y = from.y + 1;
    const auto end_at = [&](int end_x, int end_y) {
      if (floor.test(end_x, end_y)) meet(Cell{end_x - 1, end_y - 1});
    };
    const int right = rows_.run(x, y, 1, kFar);
    const int left = rows_.run(x, y, -1, kFar);
    const int down = columns_.run(y, x, 1, kFar);
    end_at(x + right + 1, y);
    end_at(x, y + down + 1);
    std::int64_t steps = sweep<1, 1>(floor, x, y, right, down, end_at);
    steps += sweep<-1, 1>(floor, x, y, left, down, end_at);
    if (!all_round) return steps;
    const int up = columns_.run(y, x, -1, kFar);
    end_at(x - left - 1, y);
    end_at(x, y - up - 1);
    steps += sweep<1, -1>(floor, x, y, right, up, end_at);
    return steps + sweep<-1, -1>(floor, x, y, left, up, end_at);
  }

 private:
  static constexpr int kFar = std::numeric_limits<int>::max();

  template <int kAcross, int kDown, class EndAt>
  int sweep(const BitRows& floor, int x, int y, int width, int height, EndAt& end_at) const {
    for (int steps = 1;; ++steps) {
      if (!floor.test(x + kAcross, y) || !floor.test(x, y + kDown)) return steps;
      x += kAcross;
      y += kDown;
      if (!rows_.test(x, y)) {
        end_at(x, y);
        return steps;
      }
      if (const int run = width > 0 ? rows_.run(x, y, kAcross, width) : 0; run < width) {
        width = run;
        end_at(x + kAcross * (run + 1), y);
      }
      if (const int run = height > 0 ? columns_.run(y, x, kDown, height) : 0; run < height) {
        height = run;
        end_at(x, y + kDown * (run + 1));
      }
    }
  }

  BitRows rows_;
  BitRows columns_;
};

}  // namespace gridtour
