#include "order/atsp/loop_branching.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "order/atsp/assignment.hpp"
#include "order/atsp/augmenter.hpp"

namespace gridtour::atsp {
namespace {

std::uint64_t bit_of(int node) { return std::uint64_t{1} << node; }

class LoopBranching {
 public:
  LoopBranching(const ProofTask& task, Cost offset, int most_branches)
      : augmenter_(task.costs),
        size_(task.costs.size()),
        least_gain_(std::max(task.granularity,
                             static_cast<Cost>(task.tolerance * static_cast<double>(offset)))),
        branches_left_(most_branches),
        best_{task.tour, cost_of_tour(task.costs, task.tour)} {}

  Proof run(std::span<const int> successors) {
    std::vector<AssignedNode> nodes(size_);
    for (int node = 0; node < size_; ++node) {
      nodes[node].successor = successors[node];
      nodes[successors[node]].predecessor = node;
    }
    split(nodes, 0, 0);
    best_.finished = branches_left_ >= 0;
    if (best_.finished) best_.bound = std::max<Cost>(0, best_.cost - least_gain_ + 1);
    return best_;
  }

 private:
  /// Kept for each depth, so that branches take no memory of their own.
  struct Level {
    std::vector<AssignedNode> nodes;  // Of each child in turn.
    std::vector<std::pair<Cost, std::size_t>> children;
  };

  static bool is_kept(const AssignedNode& node) { return std::has_single_bit(~node.banned); }

  /// A node of the loop with the fewest arcs to branch on; kNone if there is only one loop.
  [[nodiscard]] int easiest_loop(std::span<const AssignedNode> nodes) const {
    std::pair best(size_ + 1, kNone);
    std::uint64_t seen = 0;
    for (int first = 0; first < size_; ++first) {
      if ((seen & bit_of(first)) != 0) continue;
      int open = 0;
      for (int node = first; (seen & bit_of(node)) == 0; node = nodes[node].successor) {
        seen |= bit_of(node);
        open += is_kept(nodes[node]) ? 0 : 1;
      }
      if (first == 0 && std::popcount(seen) == size_) return kNone;
      best = std::min(best, {open, first});
    }
    return best.second;
  }

  void split(std::span<AssignedNode> nodes, Cost cost, std::size_t depth) {
    if (cost > best_.cost - least_gain_ || --branches_left_ < 0) return;
    const int first = easiest_loop(nodes);
    if (first == kNone) {
      best_.cost = cost;
      for (int node = 0; int& next : best_.tour) next = node = nodes[node].successor;
      return;
    }
    if (depth == levels_.size()) levels_.emplace_back();
    Level& level = levels_[depth];
    level.nodes.clear();
    level.children.clear();
    int node = first;
    do {
      const int next = nodes[node].successor;
      if (!is_kept(nodes[node])) add_child(nodes, cost, node, level);
      for (AssignedNode& other : nodes) other.banned |= bit_of(next);
      nodes[node].banned = ~bit_of(next);
      node = next;
    } while (node != first);
    std::ranges::sort(level.children);
    for (const auto& [bound, start] : level.children) {
      split(std::span(level.nodes).subspan(start, size_), bound, depth + 1);
    }
  }

  void add_child(std::span<const AssignedNode> nodes, Cost cost, int from, Level& level) {
    const std::size_t start = level.nodes.size();
    level.nodes.insert(level.nodes.end(), nodes.begin(), nodes.end());
    const std::span child = std::span(level.nodes).subspan(start);
    const int to = std::exchange(child[from].successor, kNone);
    child[to].predecessor = kNone;
    child[from].banned |= bit_of(to);
    const Cost most = best_.cost - least_gain_ - cost;
    const Cost added = augmenter_.augment(child, from, most);
    if (added <= most) level.children.emplace_back(cost + added, start);
  }

  Augmenter augmenter_;
  int size_;
  Cost least_gain_;
  int branches_left_;
  Proof best_;
  std::deque<Level> levels_;
};

}  // namespace

Proof prove_by_loops(const ProofTask& task, Cost offset, std::span<const int> successors,
                     int most_branches) {
  Proof proof = LoopBranching(task, offset, most_branches).run(successors);
  proof.bound = (proof.bound + task.granularity - 1) / task.granularity * task.granularity;
  return proof;
}

}  // namespace gridtour::atsp
