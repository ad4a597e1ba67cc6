#include <array>
#include <limits>

#include "problem/effort.hpp"
#include "travel/points/point_tree.hpp"

namespace gridtour {
namespace {

/// Neighbours only suggest edges, so every metric can use the cheap squared Euclidean distance.
class NeighbourSearch {
 public:
  NeighbourSearch(const PointTree& tree, int nearest)
      : tree_(tree), points_(tree.points()), nearest_(nearest) {}

  /// Looks at about `patience` other nodes at most.
  void add_edges(int node, int patience, std::vector<Edge>& edges) {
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
      if (found.node != kNone) edges.push_back({node, found.node, points_(node, found.node)});
    }
    for (const Found& found : quadrants_) {
      if (found.node == kNone || found.squared < nearest_.back().squared) continue;
      edges.push_back({node, found.node, points_(node, found.node)});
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

  // Each quadrant holds one of its two borders, so that a lattice's four neighbours fall apart.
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
    const double across = there[0] - here_[0];
    const double down = there[1] - here_[1];
    const bool lower = down != 0 ? down < 0 : across < 0;
    const bool second = across == 0 || (across < 0) != lower;
    Found& best = quadrants_[2 * static_cast<int>(lower) + static_cast<int>(second)];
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

}  // namespace

std::vector<Edge> neighbour_edges(const PointTree& tree, int nearest, const Budget& budget) {
  constexpr int kChunk = 256;
  const int size = tree.points().size();
  const int least = 4 * nearest;
  const Budget whole = budget.with_grace();
  std::vector<std::vector<Edge>> found((size + kChunk - 1) / kChunk);
  budget.workers->for_each(static_cast<int>(found.size()), [&](int part, int worker) {
    if (worker == 0) budget.report();
    const int first = part * kChunk;
    // In many dimensions a tree prunes little, so each node gets its share of the time.
    const double seconds = whole.seconds_left() * budget.workers->count() / (size - first);
    double patience = budget.deadline ? seconds / effort::kSecondsToCompareACoordinate /
                                            tree.points().dimensions()
                                      : size;
    if (budget.interrupted()) patience = 0;
    NeighbourSearch search(tree, nearest);
    for (int node = first; node < std::min(size, first + kChunk); ++node) {
      search.add_edges(node, std::max(least, static_cast<int>(std::min<double>(patience, size))),
                       found[part]);
    }
  });
  return joined(std::move(found));
}

}  // namespace gridtour
