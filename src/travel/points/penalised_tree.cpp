#include <limits>

#include "base/disjoint_sets.hpp"
#include "travel/points/point_tree.hpp"

namespace gridtour {
namespace {

class TreeGrower {
 public:
  TreeGrower(const PointTree& tree, std::span<const Cost> penalties, const Budget& budget)
      : tree_(tree),
        cutoff_(budget, kLeastSeconds),
        penalties_(penalties),
        size_(tree.points().size()),
        least_penalties_(tree.summarise([&](int node) { return penalties[node]; },
                                        [](Cost a, Cost b) { return std::min(a, b); })),
        sets_(size_),
        parts_(size_),
        exits_(size_, {kNone, std::numeric_limits<Cost>::min()}) {}

  std::optional<std::vector<Edge>> grow() {
    std::vector<Edge> edges;
    while (sets_.count() > 1) {
      const std::vector<Edge> exits = lightest_exits();
      if (cutoff_.was_due()) return std::nullopt;
      for (const Edge& edge : exits) {
        if (edge.b == kNone || !sets_.join(edge.a, edge.b)) continue;
        edges.push_back({edge.a, edge.b, tree_.points()(edge.a, edge.b)});
      }
    }
    return edges;
  }

 private:
  static constexpr double kLeastSeconds = 1e-3;
  static constexpr int kNodesBetweenChecks = 32;

  /// For each part of the forest, its lightest edge to another part.
  std::vector<Edge> lightest_exits() {
    for (int node = 0; node < size_; ++node) parts_[node] = sets_.find(node);
    box_parts_ = tree_.summarise([&](int node) { return parts_[node]; },
                                 [](int a, int b) { return a == b ? a : kNone; });
    std::vector<Edge> lightest(size_, {kNone, kNone, kUnreachable});
    const auto offer = [&](int node) {
      const Neighbour& exit = exits_[node];
      Edge& best = lightest[parts_[node]];
      if (exit.node != kNone && exit.cost < best.cost) best = {node, exit.node, exit.cost};
    };
    // Exits that still lead out come first: they spare most of the other nodes a search.
    for (int node = 0; node < size_; ++node) {
      Neighbour& exit = exits_[node];
      if (exit.node != kNone && parts_[exit.node] == parts_[node]) exit.node = kNone;
      offer(node);
    }
    for (int node = 0; node < size_; ++node) {
      if (node % kNodesBetweenChecks == 0 && cutoff_.is_due()) break;
      if (exits_[node].cost >= lightest[parts_[node]].cost) continue;
      exits_[node] = find_exit(node);
      offer(node);
    }
    return lightest;
  }

  [[nodiscard]] Neighbour find_exit(int node) const {
    const int part = parts_[node];
    Neighbour best{kNone, kUnreachable};
    tree_.search_around(
        node,
        [&](int box) {
          return box_parts_[box] != part &&
                 tree_.cost_to(node, box) + least_penalties_[box] < best.cost;
        },
        [&](int other) {
          if (parts_[other] == part) return;
          const Cost weight = tree_.points()(node, other) + penalties_[other];
          if (weight < best.cost) best = {other, weight};
        },
        [&](double margin) {
          return tree_.cost_of_margin(margin) + least_penalties_[1] >= best.cost;
        });
    return {best.node, best.cost + penalties_[node]};
  }

  const PointTree& tree_;
  Cutoff cutoff_;
  std::span<const Cost> penalties_;
  int size_;
  std::vector<Cost> least_penalties_;
  DisjointSets sets_;
  std::vector<int> parts_;
  std::vector<int> box_parts_;    // kNone where a box holds several parts.
  std::vector<Neighbour> exits_;  // Each node's lightest edge out of its part, or a bound on it.
};

}  // namespace

std::optional<std::vector<Edge>> penalised_tree(const PointTree& tree,
                                                std::span<const Cost> penalties,
                                                const Budget& budget) {
  return TreeGrower(tree, penalties, budget).grow();
}

}  // namespace gridtour
