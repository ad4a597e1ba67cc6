#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "base/heap.hpp"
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
    heads_.clear();
    links_.clear();
    if (std::ssize(costs_) >= vertices) return;
    costs_.resize(vertices, kUnreachable);
    tags_.resize(vertices);
  }

  [[nodiscard]] Cost cost(int vertex) const { return costs_[vertex]; }
  [[nodiscard]] const Cost* all_costs() const { return costs_.data(); }
  /// What the search noted with the cost: a source, or the vertex before.
  [[nodiscard]] int tag(int vertex) const { return tags_[vertex]; }
  [[nodiscard]] bool empty() const { return heap_.empty(); }

  void retag(int vertex, int tag) { tags_[vertex] = tag; }
  void push(int vertex, Cost cost, Cost key, int tag) {
    set_cost(vertex, cost);
    tags_[vertex] = tag;
    heap::push(heap_, {key, vertex}, Later{});
  }
  /// An entry is stale if its vertex has been pushed since.
  Entry pop() { return heap::pop(heap_, Later{}); }

  /// Dial's buckets, in place of the heap, for a search from one source. They are 2^`shift` wide.
  void push_to_bucket(int vertex, Cost cost, int shift) {
    set_cost(vertex, cost);
    const auto bucket = static_cast<std::size_t>(cost >> shift);
    if (bucket >= heads_.size()) heads_.resize(2 * bucket + 1, kNone);
    links_.push_back(
        {cost, vertex, std::exchange(heads_[bucket], static_cast<int>(links_.size()))});
  }
  /// Calls `settle(vertex, cost)` bucket by bucket, until it returns false. It may push to later
  /// ones.
  template <class Settle>
  void empty_buckets(Settle&& settle) {
    for (std::size_t bucket = 0, taken = 0; taken < links_.size(); ++bucket) {
      for (int next = heads_[bucket]; next != kNone; ++taken) {
        const Link link = links_[next];
        next = link.next;
        if (link.cost == costs_[link.vertex] && !settle(link.vertex, link.cost)) return;
      }
    }
  }

 private:
  struct Link {
    Cost cost;
    int vertex;
    int next;
  };
  struct Later {
    bool operator()(const Entry& a, const Entry& b) const { return a.key > b.key; }
  };

  void set_cost(int vertex, Cost cost) {
    if (costs_[vertex] == kUnreachable) reached_.push_back(vertex);
    costs_[vertex] = cost;
  }

  std::vector<Cost> costs_;
  std::vector<int> tags_;
  std::vector<int> reached_;
  std::vector<Entry> heap_;
  std::vector<int> heads_;  // Each bucket is a chain of links.
  std::vector<Link> links_;
};

}  // namespace gridtour
