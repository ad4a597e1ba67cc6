#include "travel/points/point_tree.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace gridtour {

PointTree::PointTree(PointDistances points, Workers& workers)
    : points_(std::move(points)), nodes_(points_.size()), leaves_(points_.size()) {
  while (points_.size() > kLeafSize * first_leaf_) first_leaf_ *= 2;
  std::iota(nodes_.begin(), nodes_.end(), 0);
  leaf_starts_.assign(first_leaf_ + 1, points_.size());
  axes_.resize(first_leaf_);
  corners_.resize(static_cast<std::size_t>(boxes()) * 2 * points_.dimensions());
  Keys keys(points_.size());
  // The first levels go one by one, until there are enough boxes to share among threads.
  constexpr int kNodesForAThread = 50'000;
  std::vector<int> starts{0, points_.size()};
  int level = 1;  // Its first box, and the number of them.
  for (; starts[1] > kNodesForAThread; level *= 2) {
    workers.for_each(
        level, [&](int k, int /*worker*/) { split(level + k, starts[k], starts[k + 1], keys); });
    for (int k = level; k > 0; --k)
      starts.insert(starts.begin() + k, (starts[k - 1] + starts[k]) / 2);
  }
  workers.for_each(
      level, [&](int k, int /*worker*/) { build(level + k, starts[k], starts[k + 1], keys); });
}

double PointTree::spacing(int leaf) const {
  const auto count = static_cast<double>(nodes_of(leaf).size());
  const double width = high(leaf)[0] - low(leaf)[0];
  const double height = high(leaf)[1] - low(leaf)[1];
  // A box is tight around its nodes, and so smaller than their share of the ground.
  const double stretch = (count + 1) / std::max(1.0, count - 1);
  return stretch * std::max(std::sqrt(width * height / count), std::max(width, height) / count);
}

void PointTree::build(int box, int begin, int end, Keys& keys) {
  split(box, begin, end, keys);
  if (is_leaf(box)) return;
  build(2 * box, begin, (begin + end) / 2, keys);
  build(2 * box + 1, (begin + end) / 2, end, keys);
}

void PointTree::split(int box, int begin, int end, Keys& keys) {
  const int dimensions = points_.dimensions();
  double* lows = &corners_[static_cast<std::size_t>(box) * 2 * dimensions];
  double* highs = lows + dimensions;
  int widest = 0;
  for (int axis = 0; axis < dimensions; ++axis) {
    double least = points_.point(nodes_[begin])[axis];
    double most = least;
    for (int k = begin; k < end; ++k) {
      least = std::min(least, points_.point(nodes_[k])[axis]);
      most = std::max(most, points_.point(nodes_[k])[axis]);
    }
    lows[axis] = least;
    highs[axis] = most;
    if (most - least > highs[widest] - lows[widest]) widest = axis;
  }
  if (is_leaf(box)) {
    leaf_starts_[box - first_leaf_] = begin;
    for (int k = begin; k < end; ++k) leaves_[nodes_[k]] = box;
    return;
  }
  axes_[box] = widest;
  const int middle = (begin + end) / 2;
  for (int k = begin; k < end; ++k) keys[k] = {points_.point(nodes_[k])[widest], nodes_[k]};
  std::nth_element(keys.begin() + begin, keys.begin() + middle, keys.begin() + end);
  // A stable partition keeps the nodes in the order of their numbers, and so near in memory.
  const std::pair<double, int> median = keys[middle];
  int lower = begin;
  int upper = begin;
  for (int k = begin; k < end; ++k) {
    const int node = nodes_[lower] = keys[upper].second = nodes_[k];
    const double key = points_.point(node)[widest];
    const bool is_lower = (key < median.first) | ((key == median.first) & (node < median.second));
    lower += static_cast<int>(is_lower);
    upper += static_cast<int>(!is_lower);
  }
  for (int k = middle; k < end; ++k) nodes_[k] = keys[begin + k - middle].second;
}

}  // namespace gridtour
