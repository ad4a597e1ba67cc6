#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "travel/grid/grid.hpp"

namespace gridtour {

/// A path, as the grid's number for each step.
using Steps = std::vector<std::uint8_t>;

/// A path on a grid, as one from its end on the backward grid.
Steps walked_back(const Grid& grid, Cell from, Steps steps);

/// Shortest paths from some cells to one, by the quickest search that suits. For one thread.
class WaysBack {
 public:
  explicit WaysBack(const Grid& grid) : grid_(grid) {}

  /// Each far cell must lead home.
  void search(Cell home, std::span<const Cell> far_cells);
  /// From one of the far cells. It keeps its direction where it can.
  [[nodiscard]] Steps path_from(Cell cell) const;
  /// The next step of such a path: the heading, if that is as good as any.
  [[nodiscard]] int step_from(Cell cell, int heading) const;

 private:
  const Grid& grid_;
  Cell home_;
  // Open ground needs neither.
  std::shared_ptr<TileFlood> tiles_;
  std::shared_ptr<Flood> flood_;
};

}  // namespace gridtour
