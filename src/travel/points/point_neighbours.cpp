#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "problem/effort.hpp"
#include "travel/points/point_tree.hpp"

namespace gridtour {
namespace {

constexpr int kQuadrants = 4;

/// Each quadrant holds one of its two borders, so that a lattice's four neighbours fall apart.
template <class Real>
int quadrant_of(Real across, Real down) {
  const bool lower = (down < 0) | ((down == 0) & (across < 0));
  const bool second = (across == 0) | ((across < 0) != lower);
  return 2 * static_cast<int>(lower) + static_cast<int>(second);
}

/// Neighbours only suggest edges, so every metric can use the cheap squared Euclidean distance.
class NeighbourSearch {
 public:
  NeighbourSearch(const PointTree& tree, int nearest)
      : tree_(tree), points_(tree.points()), nearest_(nearest) {}

  /// Looks at about `patience` other nodes at most.
  void find(int node, int patience, int* list) {
    node_ = node;
    here_ = points_.point(node);
    std::ranges::fill(nearest_, Found{});
    quadrants_.fill({});
    tree_.search_around(
        node, [&](int box) { return patience > 0 && is_wanted(box); },
        [&](int other) {
          consider(other);
          --patience;
        },
        [&](double margin) {
          return margin * margin >= std::max(nearest_.back().squared, farthest_quadrant());
        });
    for (const Found& found : nearest_) {
      if (found.node != kNone) *list++ = found.node;
    }
    for (const Found& found : quadrants_) {
      if (found.node == kNone || std::ranges::count(nearest_, found.node, &Found::node) > 0)
        continue;
      *list++ = found.node;
    }
  }

 private:
  struct Found {
    double squared = std::numeric_limits<double>::infinity();
    int node = kNone;
  };

  template <class Gap>
  [[nodiscard]] double squared(Gap&& gap) const {
    double total = gap(0) * gap(0) + gap(1) * gap(1);
    for (int axis = 2; axis < points_.dimensions(); ++axis) total += gap(axis) * gap(axis);
    return total;
  }

  [[nodiscard]] std::array<bool, 4> quadrants_met(const double* low, const double* high) const {
    const double x = here_[0];
    const double y = here_[1];
    return {high[0] > x && high[1] >= y, low[0] <= x && high[1] > y, low[0] < x && low[1] <= y,
            high[0] >= x && low[1] < y};
  }

  [[nodiscard]] double farthest_quadrant() const {
    return std::max(std::max(quadrants_[0].squared, quadrants_[1].squared),
                    std::max(quadrants_[2].squared, quadrants_[3].squared));
  }

  [[nodiscard]] bool is_wanted(int box) const {
    const double far = squared([&](int axis) { return tree_.gap(here_, box, axis); });
    if (far < nearest_.back().squared) return true;
    if (far >= farthest_quadrant()) return false;
    const auto met = quadrants_met(tree_.low(box), tree_.high(box));
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      if (met[quadrant] && far < quadrants_[quadrant].squared) return true;
    }
    return false;
  }

  void consider(int other) {
    if (other == node_) return;
    const double* there = points_.point(other);
    const Found found{squared([&](int axis) { return there[axis] - here_[axis]; }), other};
    Found& best = quadrants_[quadrant_of(there[0] - here_[0], there[1] - here_[1])];
    if (found.squared < best.squared && found.squared > 0) best = found;
    if (found.squared >= nearest_.back().squared) return;
    std::size_t slot = nearest_.size() - 1;
    for (; slot > 0 && found.squared < nearest_[slot - 1].squared; --slot) {
      nearest_[slot] = nearest_[slot - 1];
    }
    nearest_[slot] = found;
  }

  const PointTree& tree_;
  const PointDistances& points_;
  int node_ = kNone;
  const double* here_ = nullptr;
  std::vector<Found> nearest_;
  std::array<Found, 4> quadrants_;
};

/// In the plane, the nodes around a leaf. Scanning them takes few branches, and so is several
/// times as quick as a search. It settles the nodes that have all their neighbours within reach.
class Surroundings {
 public:
  Surroundings(const PointTree& tree, int nearest) : tree_(tree), nearest_(nearest) {}

  void gather(int leaf) {
    constexpr double kSpareNodes = 11;
    const double reach = tree_.spacing(leaf) * std::sqrt((1.3 * nearest_ + kSpareNodes) / 3);
    count_ = 0;
    if (reach < 1e-100 || tree_.points().dimensions() != 2) return;
    origin_ = tree_.low(leaf);
    scale_ = 1 / reach;
    const auto is_near = [&](double x, double y) { return x * x + y * y < reach * reach; };
    tree_.search(
        [&](int box) {
          return count_ < kMost - PointTree::kLeafSize &&
                 is_near(tree_.gap_between(leaf, box, 0), tree_.gap_between(leaf, box, 1));
        },
        [&](int node) {
          const double* point = tree_.points().point(node);
          nodes_[count_] = node;
          xs_[count_] = local(point, 0);
          ys_[count_] = local(point, 1);
          count_ += static_cast<int>(is_near(tree_.gap(point, leaf, 0), tree_.gap(point, leaf, 1)));
        });
    if (count_ >= kMost - PointTree::kLeafSize) count_ = 0;
  }

  /// False if the node needs a search.
  bool find(int node, int* list) {
    if (count_ == 0) return false;
    const float x = local(tree_.points().point(node), 0);
    const float y = local(tree_.points().point(node), 1);
    const int count = keep_within_reach(x, y);
    if (count < nearest_) return false;
    std::array<int, kQuadrants> quadrants{kOutOfReach, kOutOfReach, kOutOfReach, kOutOfReach};
    for (const int key : std::span(keys_.data(), count)) {
      int& best = quadrants[quadrant_of(xs_[key % kMost] - x, ys_[key % kMost] - y)];
      best = std::min(best, key);
    }
    if (std::ranges::count(quadrants, kOutOfReach) > 0) return false;

    // Sorts by counting, in groups of a fixed size that the compiler makes vectors of.
    std::fill_n(&keys_[count], kGroup, kOutOfReach);
    for (int first = 0; first < count; first += kGroup) {
      std::array<int, kGroup> ranks{};
      for (const int key : std::span(keys_.data(), count)) {
#pragma GCC unroll 1
        for (int k = 0; k < kGroup; ++k) ranks[k] += static_cast<int>(key < keys_[first + k]);
      }
      for (int k = 0; k < kGroup; ++k) sorted_[ranks[k]] = keys_[first + k];
    }
    // Nodes that single precision cannot tell apart.
    if (sorted_[0] < kBlurred) return false;
    for (int k = 0; k < nearest_; ++k) *list++ = nodes_[sorted_[k] % kMost];
    for (const int key : quadrants) {
      if (key > sorted_[nearest_ - 1]) *list++ = nodes_[key % kMost];
    }
    return true;
  }

 private:
  static constexpr int kMost = 512;
  static constexpr int kGroup = 4;
  // A key is a squared distance, as a float whose last bits give way to a place in `nodes_`.
  static constexpr int kOutOfReach = std::bit_cast<int>(1.0F);
  static constexpr int kBlurred = std::bit_cast<int>(1e-8F);

  [[nodiscard]] float local(const double* point, int axis) const {
    return static_cast<float>(std::clamp((point[axis] - origin_[axis]) * scale_, -1e9, 1e9));
  }

  /// Leaves in `keys_` the nodes within reach of a node, and returns their count.
  int keep_within_reach(float x, float y) {
    const int all = count_;
    for (int k = 0; k < all; ++k) {
      const float squared = (xs_[k] - x) * (xs_[k] - x) + (ys_[k] - y) * (ys_[k] - y);
      keys_[k] = (std::bit_cast<int>(squared) & -kMost) | k;
    }
    int count = 0;
    for (int k = 0; k < all; ++k) {
      const int key = keys_[count] = keys_[k];
      count += static_cast<int>(key < kOutOfReach);
    }
    // The node itself has the least key, or ties with one that makes it need a search.
    int least = kOutOfReach;
    for (int k = 0; k < count; ++k) least = std::min(least, keys_[k]);
    *std::find(keys_.data(), keys_.data() + count, least) = keys_[count - 1];
    return count - 1;
  }

  const PointTree& tree_;
  int nearest_;
  const double* origin_ = nullptr;
  double scale_ = 1;
  int count_ = 0;
  std::array<int, kMost> nodes_{};
  std::array<float, kMost> xs_{};  // From the leaf's corner, in units of the reach.
  std::array<float, kMost> ys_{};
  std::array<int, kMost> keys_{};
  std::array<int, kMost> sorted_{};
};

/// For each node, `width` places for its neighbours; the spare ones hold kNone.
std::vector<int> neighbour_table(const PointTree& tree, int nearest, std::size_t width,
                                 const Budget& budget) {
  constexpr int kLeavesInAChunk = 16;
  const int size = tree.points().size();
  const int leaves = tree.boxes() / 2;
  const int least = 4 * nearest;
  const Budget whole = budget.with_grace();
  std::vector<int> table(size * width, kNone);
  budget.workers->for_each((leaves - 1) / kLeavesInAChunk + 1, [&](int chunk, int worker) {
    if (worker == 0) budget.report();
    const int first = chunk * kLeavesInAChunk;
    // In many dimensions a tree prunes little, so each node gets its share of the time.
    const double nodes_left = size * (1 - static_cast<double>(first) / leaves);
    const double seconds = whole.seconds_left() * budget.workers->count() / nodes_left;
    double patience = budget.deadline ? seconds / effort::kSecondsToCompareACoordinate /
                                            tree.points().dimensions()
                                      : size;
    if (budget.interrupted()) patience = 0;
    const int looks = std::max(least, static_cast<int>(std::min<double>(patience, size)));
    NeighbourSearch search(tree, nearest);
    Surroundings surroundings(tree, nearest);
    for (int k = first; k < std::min(leaves, first + kLeavesInAChunk); ++k) {
      surroundings.gather(leaves + k);
      for (const int node : tree.nodes_of(leaves + k)) {
        int* list = &table[node * width];
        if (!surroundings.find(node, list)) search.find(node, looks, list);
      }
    }
  });
  return table;
}

}  // namespace

std::vector<Edge> neighbour_edges(const PointTree& tree, int nearest, const Budget& budget) {
  constexpr int kChunk = 4096;
  const int size = tree.points().size();
  const std::size_t width = nearest + kQuadrants;
  const std::vector<int> table = neighbour_table(tree, nearest, width, budget);
  const auto list_of = [&](int node) { return std::span(&table[node * width], width); };
  const auto is_new = [&](int node, int other) {
    return other > node || (other != kNone && std::ranges::count(list_of(other), node) == 0);
  };
  // The edges are counted first, so that they are stored only once.
  const int chunks = (size + kChunk - 1) / kChunk;
  std::vector<std::vector<int>> found(chunks);  // Places in the chunk's part of the table.
  budget.workers->for_each(chunks, [&](int chunk, int /*worker*/) {
    int place = 0;
    for (int node = chunk * kChunk; node < std::min(size, (chunk + 1) * kChunk); ++node) {
      for (const int other : list_of(node)) {
        if (is_new(node, other)) found[chunk].push_back(place);
        ++place;
      }
    }
  });
  std::size_t count = 0;
  for (const std::vector<int>& places : found) count += places.size();
  std::vector<Edge> edges;
  edges.reserve(count);
  for (int chunk = 0; chunk < chunks; ++chunk) {
    for (const int place : found[chunk]) {
      const int node = chunk * kChunk + place / static_cast<int>(width);
      const int other = table[chunk * width * kChunk + place];
      edges.push_back({node, other, tree.points()(node, other)});
    }
  }
  return edges;
}

}  // namespace gridtour
