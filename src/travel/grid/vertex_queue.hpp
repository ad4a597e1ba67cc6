#pragma once

#include <algorithm>
#include <vector>

#include "problem/cost.hpp"

namespace gridtour {

/// The arrays of one search of a subgoal graph, which are cleared in the time that it took.
class VertexQueue {
 public:
  struct Entry {
    Cost key = 0;
    int vertex = kNone;
  };

  explicit VertexQueue(int vertices) { clear(vertices); }

  void clear(int vertices) {
    for (const int vertex : reached_) costs_[vertex] = kUnreachable;
    reached_.clear();
    heap_.clear();
    if (std::ssize(costs_) >= vertices) return;
    costs_.resize(vertices, kUnreachable);
    tags_.resize(vertices);
  }

  [[nodiscard]] Cost cost(int vertex) const { return costs_[vertex]; }
  /// What the search noted with the cost: a source, or the vertex before.
  [[nodiscard]] int tag(int vertex) const { return tags_[vertex]; }
  [[nodiscard]] bool empty() const { return heap_.empty(); }

  void retag(int vertex, int tag) { tags_[vertex] = tag; }
  void push(int vertex, Cost cost, Cost key, int tag) {
    if (costs_[vertex] == kUnreachable) reached_.push_back(vertex);
    costs_[vertex] = cost;
    tags_[vertex] = tag;
    heap_.push_back({key, vertex});
    std::push_heap(heap_.begin(), heap_.end(), Later{});
  }
  /// An entry is stale if its vertex has been pushed since.
  Entry pop() {
    std::pop_heap(heap_.begin(), heap_.end(), Later{});
    const Entry entry = heap_.back();
    heap_.pop_back();
    return entry;
  }

 private:
  struct Later {
    bool operator()(const Entry& a, const Entry& b) const { return a.key > b.key; }
  };

  std::vector<Cost> costs_;
  std::vector<int> tags_;
  std::vector<int> reached_;
  std::vector<Entry> heap_;
};

}  // namespace gridtour
