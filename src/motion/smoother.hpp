// Turns steps into straight lines between cells' centres: it pulls the string, and then slides each
// corner while that shortens it. The path keeps to its side of each wall, so it is short, but not
// always the shortest at any angle. The time is about n log n in the steps.
#pragma once

#include <gridtour/map.hpp>

#include <span>
#include <vector>

namespace gridtour {

class Smoother {
 public:
  /// `moves` is four, eight or king.
  Smoother(const Map& map, Moves moves, bool cut_corners)
      : map_(map), is_king_(moves == Moves::king), cut_corners_(cut_corners) {}

  /// The corners of a walk of single steps, after its first cell, and with its last.
  [[nodiscard]] std::vector<Cell> corners_of(std::span<const Cell> walk) const;

 private:
  struct Corner {
    Cell at;
    double cost = 0;  ///< Of the line that ends here.
    bool is_settled = false;
  };

  /// The line's cost on plain floor.
  [[nodiscard]] double span_of(Cell from, Cell to) const;
  /// Infinite if the line is barred.
  [[nodiscard]] double cost_of(Cell from, Cell to) const;
  [[nodiscard]] std::vector<Corner> pulled(std::span<const Cell> walk) const;
  bool try_move(Cell before, Corner& corner, Corner& after, Cell to) const;
  bool slide(Cell before, Corner& corner, Corner& after) const;
  bool tighten(std::vector<Corner>& corners) const;

  const Map& map_;
  bool is_king_;
  bool cut_corners_;
};

/// Between centres, in cells.
double straight_length(Cell from, Cell to);

}  // namespace gridtour
