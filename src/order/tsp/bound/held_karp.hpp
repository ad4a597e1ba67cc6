// The Held-Karp bound (1971), with no matrix.
//
// A route is a spanning tree in which every node but the ends has two edges. So for any node
// penalties, the lightest spanning tree, with a term for the ends, less twice the penalties, is a
// bound. The penalties are tuned by subgradient steps on a sparse graph, where a step is O(n). That
// alone proves nothing: `certify` then weighs the lightest tree over all pairs, in integers.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "order/tsp/bound/penalty_steps.hpp"
#include "order/tsp/bound/sparse_tree.hpp"
#include "order/tsp/shape.hpp"

namespace gridtour {

/// Exact answers about all pairs of nodes.
struct AllPairs {
  /// A minimum spanning tree under the penalties; its edges' costs are without them. Absent
  /// if time is too short.
  std::function<std::optional<std::vector<Edge>>(std::span<const Cost> penalties)> spanning_tree;
  /// The distance from one node to each.
  std::function<std::vector<Neighbour>(int node)> row;
  /// The answers take so long beside the rest of the job that few should be asked for.
  bool is_dear = false;
};

class HeldKarp {
 public:
  /// The edges are as `NeighbourLists::edges` gives them, and must connect the shape's nodes, of
  /// which there are at least three.
  HeldKarp(const TourShape& shape, std::vector<Edge> edges, const Pace& pace);

  /// Tunes the penalties for this many steps, or fewer if the deadline comes first, and returns a
  /// true bound. Each look at all pairs also brings in the edges that the sparse graph lacked.
  Cost tune(int steps, const AllPairs& pairs, const Budget& budget);

  /// A true bound from penalties that fall with the distance from a node. It is the optimum where
  /// the ground has no loops, which `tune` comes near only slowly.
  Cost certify_slope(const AllPairs& pairs);

  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  [[nodiscard]] const std::vector<double>& penalties() const { return penalties_; }
  [[nodiscard]] std::vector<float> alphas(Workers& workers) const;

 private:
  /// Finds the sparse tree and each node's degree in it, less two.
  void evaluate(SparseTree& trees, bool choose_special, Workers& workers);
  void choose_special_node();
  void ascend(int steps, double first_size, double last_size, const Budget& budget);
  /// Absent if time is too short.
  std::optional<Cost> certify(const AllPairs& pairs);
  void take_in_missing();

  TourShape shape_;
  Pace pace_;
  std::vector<Edge> edges_;
  std::vector<Edge> missing_;  // The last certified tree, until the graph takes it in.
  std::vector<double> penalties_;
  std::vector<int> excess_;
  double estimate_ = 0;

  int special_ = 0;  // Closed tours: the node whose second lightest edge closes the tree.
  std::vector<Edge> special_edges_;
  int row_node_ = kNone;  // The special node seldom changes, so its row is kept.
  std::vector<Neighbour> row_;
};

}  // namespace gridtour
