// The rules of steps, stated a second time and plainly, so as to catch the planner's faults.
// Lengths are in cells, and are not yet multiplied by any unit.
#pragma once

#include <gridtour/map.hpp>

#include <optional>
#include <vector>

namespace gridtour::checking {

class GridRules {
 public:
  GridRules(Map map, Moves moves, bool cut_corners);

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] Moves moves() const { return moves_; }
  [[nodiscard]] bool minds_corners() const { return minds_corners_; }
  /// The moves that open floor allows.
  [[nodiscard]] const std::vector<Cell>& offsets() const { return offsets_; }

  /// The cost of one move from a floor cell; nothing if the rules forbid it.
  [[nodiscard]] std::optional<double> step(Cell from, Cell to) const;

  /// On floor that costs 1, no way is shorter than this.
  [[nodiscard]] double open_length(Cell from, Cell to) const;

 private:
  [[nodiscard]] bool is_move(int across, int down) const;

  Map map_;
  Moves moves_;
  bool minds_corners_;
  std::vector<Cell> offsets_;
};

}  // namespace gridtour::checking
