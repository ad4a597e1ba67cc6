// The simple subgoal graph of a map (Uras, Koenig and Hernandez, 2013). A shortest path on plain
// floor need only turn at the corners of walls, so those are its vertices, and two are joined if
// each is directly reachable from the other. On a building's map it has a thousandth as many
// vertices as there are cells, and takes less time to build than one search of the cells does.
//
// It serves `four`, `eight` and `king` alike: a string that is pulled taut around the walls is a
// shortest path under each.
#pragma once

#include <memory>
#include <vector>

#include "travel/grid/arc_lists.hpp"
#include "travel/grid/clear_ground.hpp"
#include "travel/grid/grid.hpp"
#include "travel/grid/vertex_queue.hpp"

namespace gridtour {

class SubgoalGraph {
 public:
  /// Built once for each grid. Null where it does not apply, or would be no quicker than the cells.
  static const SubgoalGraph* of(const Grid& grid);
  /// Null if it does not apply, or if a search of it would take longer than this.
  static std::shared_ptr<const SubgoalGraph> build(const Grid& grid, double most_microseconds);

  [[nodiscard]] int size() const { return static_cast<int>(cells_.size()); }
  [[nodiscard]] Cell cell(int vertex) const { return cells_[vertex]; }
  /// kNone if the cell is no corner.
  [[nodiscard]] int vertex_at(Cell cell) const;
  /// Whether the path that goes diagonally first, and then straight, is free.
  [[nodiscard]] bool is_in_sight(Cell from, Cell to) const;
  [[nodiscard]] const ArcLists& arcs() const { return arcs_; }
  [[nodiscard]] const BitRows& floor() const { return floor_; }
  [[nodiscard]] const ClearGround& clear_ground() const { return clear_; }
  [[nodiscard]] double search_microseconds() const;

  [[nodiscard]] std::shared_ptr<VertexQueue> lend_queue() const { return queues_.lend(size()); }

 private:
  SubgoalGraph(BitRows floor, const BitRows& corners);
  /// False as soon as a search, or the joining itself, proves too slow.
  bool join(const Grid& grid, double most_microseconds);

  BitRows floor_;
  ClearGround clear_;
  std::vector<Cell> cells_;      // Row by row,
  std::vector<int> row_starts_;  // and where each row begins among them.
  ArcLists arcs_;
  mutable Pool<VertexQueue> queues_;
};

}  // namespace gridtour
