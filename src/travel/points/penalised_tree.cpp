#include <array>
#include <cstdint>
#include <limits>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "travel/points/point_tree.hpp"

namespace gridtour {
namespace {

/// Each node first lists all of its edges that are lighter than some limit, which is cheap for a
/// whole leaf at once. Only a node that has used up its list may have to search the tree.
class TreeGrower {
 public:
  TreeGrower(const PointTree& tree, std::span<const Cost> penalties, const Budget& budget)
      : tree_(tree),
        workers_(*budget.workers),
        cutoff_(budget, kLeastSeconds),
        penalties_(penalties),
        size_(tree.points().size()),
        least_penalties_(tree.summarise([&](int node) { return penalties[node]; },
                                        [](Cost a, Cost b) { return std::min(a, b); })),
        parts_(size_),
        limits_(tree.boxes()),
        lists_((tree.boxes() / 2 + kLeavesInAChunk - 1) / kLeavesInAChunk),
        exits_(size_) {
    std::iota(parts_.begin(), parts_.end(), 0);
  }

  std::optional<std::vector<Edge>> grow() {
    if (tree_.points().dimensions() == 2) list_light_edges();
    std::vector<Edge> edges;
    edges.reserve(size_);
    for (int parts = size_; parts > 1;) {
      const std::vector<Neighbour> lightest = lightest_exits(parts);
      if (cutoff_.was_due()) return std::nullopt;
      DisjointSets sets(parts);
      for (const Neighbour& best : lightest) {
        if (best.node == kNone) continue;
        const int other = exits_[best.node].node;
        if (!sets.join(parts_[best.node], parts_[other])) continue;
        edges.push_back({best.node, other, best.cost - penalties_[best.node] - penalties_[other]});
      }
      rename_parts(sets, std::exchange(parts, sets.count()));
    }
    return edges;
  }

 private:
  static constexpr double kLeastSeconds = 1e-3;
  static constexpr int kSearchesBetweenChecks = 32;
  static constexpr int kLeavesInAChunk = 256;

  /// A node's lightest edge out of its part; with no node, a bound on that.
  struct Exit {
    Cost weight = std::numeric_limits<Cost>::min();
    int node = kNone;
    std::uint16_t first = 0;  // Its list, among those of its chunk.
    std::uint16_t count = 0;
  };

  void list_light_edges() {
    workers_.for_each(static_cast<int>(lists_.size()), [&](int chunk, int /*worker*/) {
      if (cutoff_.is_due()) return;
      const int first = tree_.boxes() / 2 + chunk * kLeavesInAChunk;
      for (int leaf = first; leaf < std::min(tree_.boxes(), first + kLeavesInAChunk); ++leaf) {
        list_light_edges(leaf, lists_[chunk]);
      }
      lists_[chunk].shrink_to_fit();
    });
  }

  void list_light_edges(int leaf, std::vector<int>& lists) {
    constexpr double kSpacings = 1.6;
    constexpr int kMostNear = 160;
    const std::span<const int> nodes = tree_.nodes_of(leaf);
    Cost limit = tree_.cost_of_margin(kSpacings * tree_.spacing(leaf));
    for (const int node : nodes) limit += penalties_[node] / std::ssize(nodes);
    limits_[leaf] = limit;

    std::array<int, kMostNear + PointTree::kLeafSize> near{};
    int count = 0;
    tree_.search(
        [&](int box) {
          const auto gap = [&](int axis) { return tree_.gap_between(leaf, box, axis); };
          return count < kMostNear &&
                 tree_.points().cost_of_gap(gap) + least_penalties_[box] < limit;
        },
        [&](int other) {
          near[count] = other;
          count += static_cast<int>(tree_.cost_to(other, leaf) + penalties_[other] < limit);
        });
    if (count >= kMostNear) return;

    for (const int node : nodes) {
      const std::size_t first = lists.size();
      if (first > std::numeric_limits<std::uint16_t>::max()) return;
      std::array<int, kMostNear> light;  // NOLINT(*-member-init): only what is set is read.
      std::uint16_t kept = 0;
      for (const int other : std::span(near.data(), count)) {
        light[kept] = other;
        kept += static_cast<int>(tree_.points()(node, other) + penalties_[other] < limit);
      }
      lists.insert(lists.end(), light.begin(), light.begin() + kept);
      exits_[node] = {.first = static_cast<std::uint16_t>(first), .count = kept};
      take_next_listed(node);
    }
  }

  /// Drops the listed edges that stay within the node's part, and takes the lightest of the rest.
  void take_next_listed(int node) {
    Exit& exit = exits_[node];
    const int leaf = tree_.leaf_of(node);
    int* list = lists_[(leaf - tree_.boxes() / 2) / kLeavesInAChunk].data() + exit.first;
    std::uint16_t kept = 0;
    for (const int other : std::span(list, exit.count)) {
      list[kept] = other;
      kept += static_cast<int>(parts_[other] != parts_[node]);
    }
    Neighbour best{kNone, limits_[leaf]};
    for (const int other : std::span(list, kept)) {
      const Cost weight = tree_.points()(node, other) + penalties_[other];
      best.node = weight < best.cost ? other : best.node;
      best.cost = std::min(best.cost, weight);
    }
    exit = {best.cost + penalties_[node], best.node, exit.first, kept};
  }

  void rename_parts(DisjointSets& sets, int parts) {
    constexpr int kNodesInAChunk = 16'384;
    std::vector<int> names(parts, kNone);
    for (int part = 0, next = 0; part < parts; ++part) {
      int& name = names[sets.find(part)];
      if (name == kNone) name = next++;
      names[part] = name;
    }
    for (int& part : parts_) part = names[part];
    workers_.for_each((size_ - 1) / kNodesInAChunk + 1, [&](int chunk, int /*worker*/) {
      const int last = std::min(size_, (chunk + 1) * kNodesInAChunk);
      for (int node = chunk * kNodesInAChunk; node < last; ++node) {
        Exit& exit = exits_[node];
        if (exit.node == kNone || parts_[exit.node] != parts_[node]) continue;
        exit.node = kNone;
        if (exit.count > 0) take_next_listed(node);
      }
    });
  }

  /// For each part of the forest, the node with its lightest exit, and that exit's weight.
  std::vector<Neighbour> lightest_exits(int parts) {
    box_parts_ = tree_.summarise([&](int node) { return parts_[node]; },
                                 [](int a, int b) { return a == b ? a : kNone; });
    std::vector<Neighbour> lightest(parts, {kNone, kUnreachable});
    const auto offer = [&](int node) {
      const Exit& exit = exits_[node];
      Neighbour& best = lightest[parts_[node]];
      if (exit.weight < best.cost && exit.node != kNone) best = {node, exit.weight};
    };
    // Exits that still lead out come first: they spare most of the other nodes a search.
    for (int node = 0; node < size_; ++node) offer(node);
    for (int node = 0, searches = 0; node < size_; ++node) {
      if (exits_[node].weight >= lightest[parts_[node]].cost) continue;
      if (searches++ % kSearchesBetweenChecks == 0 && cutoff_.is_due()) break;
      exits_[node] = find_exit(node);
      offer(node);
    }
    return lightest;
  }

  [[nodiscard]] Exit find_exit(int node) const {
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
    return {best.cost + penalties_[node], best.node};
  }

  const PointTree& tree_;
  Workers& workers_;
  Cutoff cutoff_;
  std::span<const Cost> penalties_;
  int size_;
  std::vector<Cost> least_penalties_;
  std::vector<int> parts_;
  std::vector<int> box_parts_;  // kNone where a box holds several parts.
  std::vector<Cost> limits_;    // For each leaf: on an edge's cost plus its far end's penalty.
  std::vector<std::vector<int>> lists_;  // For each chunk of leaves.
  std::vector<Exit> exits_;
};

}  // namespace

std::optional<std::vector<Edge>> penalised_tree(const PointTree& tree,
                                                std::span<const Cost> penalties,
                                                const Budget& budget) {
  return TreeGrower(tree, penalties, budget).grow();
}

}  // namespace gridtour
