// The rules of steps, stated a second time and plainly, so as to catch the planner's faults.
// Lengths are in cells, and are not yet multiplied by any unit.
#pragma once

#include <gridtour/map.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "check/link_table.hpp"

namespace gridtour::checking {

class GridRules {
 public:
  GridRules(Map map, Moves moves, bool cut_corners);

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] Moves moves() const { return moves_; }
  [[nodiscard]] bool minds_corners() const { return minds_corners_; }
  [[nodiscard]] const LinkTable& links() const { return *links_; }
  /// Whether some step may have no step back.
  [[nodiscard]] bool is_one_way() const {
    return !map_.data().arrows.empty() || links_->has_one_way();
  }

  /// The cost of one move on foot from a floor cell; nothing if the rules forbid it.
  [[nodiscard]] std::optional<double> step(Cell from, Cell to) const;
  /// Whether the move leaves or enters a cell against its arrow. Both are on the map.
  [[nodiscard]] bool is_against_arrow(Cell from, Cell to) const;

  /// Calls `visit(next, cost)` for each move and link out of a floor cell.
  template <class Visit>
  void for_each_step_from(Cell cell, const Visit& visit) const {
    for (const Cell offset : offsets_) {
      const Cell next{cell.x + offset.x, cell.y + offset.y};
      if (const auto cost = step(cell, next)) visit(next, *cost);
    }
    for (const LinkTable::Way& way : links_->out_of(cell)) visit(way.there, way.cost);
  }

  /// Calls `visit(last)` for each move and link into a floor cell.
  template <class Visit>
  void for_each_step_to(Cell cell, const Visit& visit) const {
    for (const Cell offset : offsets_) {
      const Cell last{cell.x - offset.x, cell.y - offset.y};
      if (map_.is_floor(last) && step(last, cell)) visit(last);
    }
    for (const LinkTable::Way& way : links_->into(cell)) visit(way.there);
  }

  /// On floor that costs 1, no way on foot is shorter than this.
  [[nodiscard]] double open_length(Cell from, Cell to) const;

 private:
  [[nodiscard]] bool is_move(int across, int down) const;

  Map map_;
  Moves moves_;
  bool minds_corners_;
  std::vector<Cell> offsets_;  ///< The moves that open floor allows.
  std::shared_ptr<const LinkTable> links_;
};

}  // namespace gridtour::checking
