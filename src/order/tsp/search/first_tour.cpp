#include "order/tsp/search/first_tour.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "order/tsp/search/two_factor.hpp"
#include "problem/graph_search.hpp"

namespace gridtour {
namespace {

class Patcher {
 public:
  Patcher(const CandidateGraph& graph, const NeighbourLists& neighbours, Improver& improver,
          const Noise& noise, const Budget& budget)
      : graph_(graph),
        neighbours_(neighbours),
        improver_(improver),
        links_(near_two_factor(graph, improver, noise, budget)) {}

  std::vector<int> run() {
    chain_paths();
    merge_cycles();
    return nodes_from(0);
  }

 private:
  [[nodiscard]] std::vector<int> nodes_from(int start) const {
    std::vector<int> nodes;
    walk_from(links_, start, nodes);
    return nodes;
  }

  void join(int a, int b) { link(links_, {a, b, improver_.weight(a, b)}); }

  /// Makes one cycle of all paths. It may have just one or two nodes.
  void chain_paths() {
    const int free_node = graph_.shape.free_node();
    std::vector<bool> taken(links_.size());
    const auto is_open_end = [&](int node) { return links_[node].has(kNone) && !taken[node]; };
    const auto any_open_end = [&] {
      auto node = static_cast<int>(links_.size()) - 1;  // The free node, if any, comes first.
      while (node >= 0 && !is_open_end(node)) --node;
      return node;
    };
    const int first = any_open_end();
    int previous_end = kNone;
    GraphSearch search(neighbours_);
    for (int next = first; next != kNone;) {
      const int end = nodes_from(next).back();
      taken[next] = taken[end] = true;
      if (next != first) join(previous_end, next);
      previous_end = end;
      if (end == free_node) {
        next = any_open_end();
        continue;
      }
      search.start(end);
      do {
        next = search.settle();
      } while (next != kNone && !is_open_end(next));
    }
    if (first != kNone) join(previous_end, first);
  }

  void merge_cycles() {
    cycles_.assign(links_.size(), kNone);
    std::vector<std::vector<int>> members;
    std::priority_queue<std::pair<std::ptrdiff_t, int>> smallest;
    for (int node = 0; node < std::ssize(links_); ++node) {
      if (cycles_[node] != kNone) continue;
      const auto cycle = static_cast<int>(members.size());
      for (const int member : members.emplace_back(nodes_from(node))) cycles_[member] = cycle;
      smallest.emplace(-std::ssize(members[cycle]), cycle);
    }
    for (std::size_t left = members.size(); left > 1;) {
      const auto [size, cycle] = smallest.top();
      smallest.pop();
      if (-size != std::ssize(members[cycle])) continue;
      const int other = patch(members[cycle]);
      for (const int member : members[cycle]) cycles_[member] = other;
      members[other].insert(members[other].end(), members[cycle].begin(), members[cycle].end());
      members[cycle] = std::vector<int>();
      smallest.emplace(-std::ssize(members[other]), other);
      --left;
    }
  }

  /// Joins a cycle to another by the cheapest swap of two edges, and returns that other.
  int patch(const std::vector<int>& cycle) {
    Patch best = improver_.cheapest_patch(links_, cycle, cycles_, kUnreachable);
    if (best.cost == kUnreachable) {
      for (const int node : cycle) {
        if (node == graph_.shape.free_node()) continue;
        for (const Neighbour& neighbour : neighbours_[node]) {
          if (cycles_[neighbour.node] == cycles_[node]) continue;
          const Patch patch = improver_.patch_between(links_, node, neighbour.node);
          if (patch.cost < best.cost) best = patch;
        }
      }
    }
    relink(links_, best.removed, best.added);
    return cycles_[best.added[0].b];
  }

  const CandidateGraph& graph_;
  const NeighbourLists& neighbours_;
  Improver& improver_;
  std::vector<Links> links_;
  std::vector<int> cycles_;
};

}  // namespace

std::vector<int> first_tour(const CandidateGraph& graph, const NeighbourLists& neighbours,
                            Improver& improver, const Noise& noise, const Budget& budget) {
  return Patcher(graph, neighbours, improver, noise, budget).run();
}

}  // namespace gridtour
