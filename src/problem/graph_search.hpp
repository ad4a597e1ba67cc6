// Dijkstra's algorithm on neighbour lists, one node at a time, so that a search can be resumed.
#pragma once

#include <algorithm>
#include <vector>

#include "base/heap.hpp"
#include "problem/distances.hpp"

namespace gridtour {

class GraphSearch {
 public:
  explicit GraphSearch(const NeighbourLists& graph) : graph_(&graph) {}

  void start(int source) {
    if (costs_.empty()) costs_.assign(graph_->size(), kUnreachable);
    for (const int node : reached_) costs_[node] = kUnreachable;
    reached_.assign(1, source);
    queue_.assign(1, {source, 0});
    costs_[source] = 0;
  }

  /// kNone before the first search.
  [[nodiscard]] int source() const { return reached_.empty() ? kNone : reached_.front(); }
  /// Every node whose cost is at most this has its final cost, and no other is nearer.
  [[nodiscard]] Cost radius() const { return queue_.empty() ? kUnreachable : queue_.front().cost; }
  [[nodiscard]] Cost cost(int node) const { return costs_[node]; }

  /// The next nearest node; kNone when there are no more.
  int settle() {
    while (!queue_.empty()) {
      const Neighbour here = heap::pop(queue_, Farther{});
      if (here.cost > costs_[here.node]) continue;
      for (const Neighbour& edge : (*graph_)[here.node]) reach(edge.node, here.cost + edge.cost);
      return here.node;
    }
    return kNone;
  }

 private:
  struct Farther {
    bool operator()(const Neighbour& a, const Neighbour& b) const { return a.cost > b.cost; }
  };

  void reach(int node, Cost cost) {
    if (cost >= costs_[node]) return;
    if (costs_[node] == kUnreachable) reached_.push_back(node);
    costs_[node] = cost;
    heap::push(queue_, {node, cost}, Farther{});
  }

  const NeighbourLists* graph_;
  std::vector<Cost> costs_;
  std::vector<int> reached_;
  std::vector<Neighbour> queue_;
};

}  // namespace gridtour
