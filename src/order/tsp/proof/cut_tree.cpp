#include "order/tsp/proof/cut_tree.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridtour::proof {
namespace {

constexpr std::int64_t kWorkPerReachedNode = 25;

class CutTreeBuilder {
 public:
  CutTreeBuilder(const Support& graph, double limit, ProofState& state)
      : graph_(graph),
        limit_(limit),
        state_(state),
        flows_(graph.edges().size()),
        entered_by_(graph.size()),
        reached_(graph.size()),
        parents_(graph.size(), kNone),
        is_small_(graph.size()),
        twins_(graph.size()),
        slots_(graph.size()) {
    std::iota(twins_.begin(), twins_.end(), 0);
  }

  std::vector<NodeSet> run() {
    std::vector<NodeSet> sides;
    for (int root = 0; root < graph_.size(); ++root) {
      if (parents_[root] != kNone || graph_.arcs(root).empty()) continue;
      search(root, kNone);
      NodeSet part = queue_;
      // With the loosely held nodes last, a search that fails seldom has far to go.
      std::stable_partition(part.begin(), part.end(),
                            [&](int node) { return graph_.degree(node) >= limit_; });
      for (const int node : part) parents_[node] = part.front();
      if (part.size() < 3) continue;
      for (std::size_t i = 1; i < part.size(); ++i) {
        if (state_.must_stop()) return sides;
        split_off(part[i], part.front());
      }
      list_sides(part, sides);
    }
    return sides;
  }

 private:
  struct Push {
    int edge;
    double flow_before;
  };

  /// What more can flow along an edge, away from one of its ends.
  [[nodiscard]] double room(int edge, int from) const {
    const UsedEdge& ends = graph_.edges()[edge];
    return ends.use - (ends.a == from ? flows_[edge] : -flows_[edge]);
  }
  [[nodiscard]] int before(int node) const {
    const UsedEdge& edge = graph_.edges()[entered_by_[node]];
    return edge.a + edge.b - node;
  }

  /// Finds a path with room to the sink or a twin of it, and returns its end, or kNone.
  int search(int source, int sink) {
    reached_.clear();
    reached_.add(source);
    queue_.assign(1, source);
    for (std::size_t head = 0; head < queue_.size(); ++head) {
      state_.charge(kWorkPerReachedNode);
      for (const Support::Arc& arc : graph_.arcs(queue_[head])) {
        if (reached_.has(arc.to) || room(arc.edge, queue_[head]) < kRoundOff) continue;
        reached_.add(arc.to);
        entered_by_[arc.to] = arc.edge;
        if (twins_[arc.to] == sink) return arc.to;
        queue_.push_back(arc.to);
      }
    }
    return kNone;
  }

  void undo_pushes(std::size_t kept) {
    for (; pushes_.size() > kept; pushes_.pop_back())
      flows_[pushes_.back().edge] = pushes_.back().flow_before;
  }

  /// If so, the source's side of the cut is left in `reached_`. Flows among the sink's twins stay:
  /// they change no cut, and spare the next search the same long way round (Hao and Orlin, 1994).
  bool has_small_cut(int source, int sink) {
    if (std::exchange(last_sink_, sink) != sink) undo_pushes(0);
    const std::size_t earlier_pushes = pushes_.size();
    double total = 0;
    while (total < limit_) {
      const int end = search(source, sink);
      if (end == kNone) break;
      double added = limit_;
      for (int node = end; node != source; node = before(node)) {
        added = std::min(added, room(entered_by_[node], before(node)));
      }
      for (int node = end; node != source; node = before(node)) {
        const int edge = entered_by_[node];
        pushes_.push_back({edge, flows_[edge]});
        flows_[edge] += graph_.edges()[edge].b == node ? added : -added;
      }
      total += added;
    }
    if (total < limit_) undo_pushes(earlier_pushes);
    return total < limit_;
  }

  /// A node that no small cut parts from its parent stays a leaf.
  void split_off(int node, int root) {
    const int parent = parents_[node];
    if (!has_small_cut(node, parent)) {
      twins_[node] = parent;
      return;
    }
    is_small_[node] = true;
    for (const int other : queue_) {
      if (other != node && parents_[other] == parent) parents_[other] = node;
    }
    if (parent != root && reached_.has(parents_[parent])) {
      parents_[node] = parents_[parent];
      parents_[parent] = node;
    }
  }

  void list_sides(const NodeSet& part, std::vector<NodeSet>& sides) {
    for (const int node : part) {
      if (!is_small_[node]) continue;
      slots_[node] = sides.size();
      sides.emplace_back();
    }
    for (const int node : part) {
      for (int above = node; above != part.front(); above = parents_[above]) {
        if (is_small_[above]) sides[slots_[above]].push_back(node);
      }
    }
    sides.push_back(part);
  }

  const Support& graph_;
  double limit_;
  ProofState& state_;
  std::vector<double> flows_;  ///< From each edge's `a` to its `b`.
  std::vector<Push> pushes_;
  int last_sink_ = kNone;
  std::vector<int> entered_by_;
  NodeMarks reached_;
  std::vector<int> queue_;
  std::vector<int> parents_;
  std::vector<bool> is_small_;  ///< The cut between a node and its parent.
  std::vector<int> twins_;      ///< A node that no small cut parts from this one; at first itself.
  std::vector<std::size_t> slots_;
};

}  // namespace

std::vector<NodeSet> small_tree_cuts(const Support& graph, double limit, ProofState& state) {
  return CutTreeBuilder(graph, limit, state).run();
}

}  // namespace gridtour::proof
