#pragma once

#include <memory>
#include <vector>

#include "travel/grid/subgoal_graph.hpp"
#include "travel/grid/ways_back.hpp"

namespace gridtour {

/// Shortest paths by A* on a subgoal graph. For one thread.
class SubgoalPaths {
 public:
  SubgoalPaths(const Grid& grid, const SubgoalGraph& graph)
      : grid_(grid), graph_(graph), queue_(graph.lend_queue()) {}

  /// The cells must share a region.
  Steps path(Cell from, Cell to);

 private:
  /// The corners on a shortest way, from the last to the first.
  std::vector<Cell> corners_between(Cell from, Cell to);
  /// Appends a path of at most two straight runs, if there is one as short as on open ground.
  bool add_two_runs(Cell from, Cell to, Steps& steps) const;
  void add_direct(Cell from, Cell to, Steps& steps) const;

  const Grid& grid_;
  const SubgoalGraph& graph_;
  std::shared_ptr<VertexQueue> queue_;
  std::vector<int> lasts_;  // The corners from which the goal is directly reachable.
};

}  // namespace gridtour
