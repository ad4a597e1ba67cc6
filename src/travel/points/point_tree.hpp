// A k-d tree (Bentley, 1990) whose boxes are open to its users, who keep a value for each box to
// prune by: the lightest load, the least penalty. Built in O(n log n).
#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "travel/distances/point_distances.hpp"

namespace gridtour {

/// Boxes are numbered as a heap: 1 is the root, and box b has the children 2b and 2b + 1.
class PointTree {
 public:
  static constexpr int kLeafSize = 16;  ///< At most.

  explicit PointTree(PointDistances points, Workers& workers = Workers::alone());

  [[nodiscard]] const PointDistances& points() const { return points_; }
  /// One more than the largest box number.
  [[nodiscard]] int boxes() const { return 2 * first_leaf_; }
  [[nodiscard]] bool is_leaf(int box) const { return box >= first_leaf_; }
  [[nodiscard]] int leaf_of(int node) const { return leaves_[node]; }
  [[nodiscard]] std::span<const int> nodes_of(int leaf) const {
    const int* starts = &leaf_starts_[leaf - first_leaf_];
    return {nodes_.data() + starts[0], nodes_.data() + starts[1]};
  }
  [[nodiscard]] const double* low(int box) const {
    return &corners_[static_cast<std::size_t>(box) * 2 * points_.dimensions()];
  }
  [[nodiscard]] const double* high(int box) const { return low(box) + points_.dimensions(); }

  /// How far a point lies outside a box along one axis.
  [[nodiscard]] double gap(const double* point, int box, int axis) const {
    return std::max(0.0, std::max(low(box)[axis] - point[axis], point[axis] - high(box)[axis]));
  }
  [[nodiscard]] double gap_between(int box, int other, int axis) const {
    return std::max(
        0.0, std::max(low(box)[axis] - high(other)[axis], low(other)[axis] - high(box)[axis]));
  }
  /// In the plane, about how far apart a leaf's nodes would be if they were evenly spread.
  [[nodiscard]] double spacing(int leaf) const;
  /// No node in the box costs less to reach.
  [[nodiscard]] Cost cost_to(int node, int box) const {
    const double* point = points_.point(node);
    return points_.cost_of_gap([&](int axis) { return gap(point, box, axis); });
  }

  /// Calls `visit(node)` for the nodes of each leaf, but not within boxes that are not `wanted`.
  template <class Wanted, class Visit>
  void search(Wanted&& wanted, Visit&& visit) const {
    for (int box = 1;;) {
      if (wanted(box)) {
        if (!is_leaf(box)) {
          box *= 2;
          continue;
        }
        for (const int node : nodes_of(box)) visit(node);
      }
      box >>= std::countr_one(static_cast<unsigned>(box));
      if (box++ == 0) return;
    }
  }
  /// Calls `visit(other)` for the nodes of each leaf, near ones first, and leaves out the boxes for
  /// which `wanted(box)` is false. It starts at the node's own leaf, and works outwards until
  /// `suffices(margin)`, where all other nodes differ by at least `margin` in some coordinate.
  template <class Wanted, class Visit, class Suffices>
  void search_around(int node, Wanted&& wanted, Visit&& visit, Suffices&& suffices) const {
    const double* point = points_.point(node);
    descend(point, leaves_[node], wanted, visit);
    for (int box = leaves_[node]; box > 1; box /= 2) {
      descend(point, box ^ 1, wanted, visit);
      double margin = high(box / 2)[0] - point[0];
      for (int axis = 0; axis < points_.dimensions(); ++axis) {
        margin = std::min(
            margin, std::min(high(box / 2)[axis] - point[axis], point[axis] - low(box / 2)[axis]));
      }
      if (suffices(margin)) return;
    }
  }
  [[nodiscard]] Cost cost_of_margin(double margin) const {
    return points_.cost_of_gap([&](int axis) { return axis == 0 ? margin : 0; });
  }

  /// A value for each box: `of_node` for its nodes, merged by `merge`.
  template <class OfNode, class Merge>
  auto summarise(OfNode&& of_node, Merge&& merge) const {
    std::vector<decltype(of_node(0))> values(boxes());
    for (int box = boxes() - 1; box > 0; --box) values[box] = summary(values, box, of_node, merge);
    return values;
  }
  template <class Value, class OfNode, class Merge>
  Value summary(const std::vector<Value>& values, int box, OfNode&& of_node, Merge&& merge) const {
    const int child = 2 * box;
    if (!is_leaf(box)) return merge(values[child], values[child + 1]);
    Value value = of_node(nodes_of(box).front());
    for (const int node : nodes_of(box)) value = merge(value, of_node(node));
    return value;
  }

 private:
  using Keys = std::vector<std::pair<double, int>>;
  void build(int box, int begin, int end, Keys& keys);
  /// Measures the box and, unless it is a leaf, moves the lower half of its nodes to the front.
  void split(int box, int begin, int end, Keys& keys);

  template <class Wanted, class Visit>
  void descend(const double* point, int box, Wanted& wanted, Visit& visit) const {
    if (!wanted(box)) return;
    if (is_leaf(box)) {
      for (const int node : nodes_of(box)) visit(node);
      return;
    }
    const int axis = axes_[box];
    const int nearer = 2 * box + static_cast<int>(point[axis] > high(2 * box)[axis]);
    descend(point, nearer, wanted, visit);
    descend(point, nearer ^ 1, wanted, visit);
  }

  PointDistances points_;
  int first_leaf_ = 1;
  std::vector<int> nodes_;
  std::vector<int> leaf_starts_;
  std::vector<int> leaves_;
  std::vector<int> axes_;
  std::vector<double> corners_;
};

/// Edges from each node to its nearest few, and to the nearest in each quadrant around it, which
/// bridge clusters. Where time is short for that, the nearest among as many as it can look at.
/// Each edge is given once.
std::vector<Edge> neighbour_edges(const PointTree& tree, int nearest, const Budget& budget);

/// `Travel::spanning_tree`, by Boruvka's algorithm.
std::optional<std::vector<Edge>> penalised_tree(const PointTree& tree,
                                                std::span<const Cost> penalties,
                                                const Budget& budget);

}  // namespace gridtour
