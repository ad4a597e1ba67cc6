#include "travel/grid/borders.hpp"

#include <algorithm>
#include <utility>

#include "base/disjoint_sets.hpp"

namespace gridtour {

std::vector<Flood::Source> Borders::sources_at(std::span<const int> stops) {
  const Cost least = std::ranges::min(starts_);
  std::vector<Flood::Source> sources;
  for (int node = 0; node < std::ssize(stops); ++node) {
    starts_[node] -= least;
    sources.push_back({stops[node], starts_[node], node});
  }
  return sources;
}

void Borders::offer(Crossing crossing) {
  constexpr int kLongestWalk = 16;  // Past this, a repeated pair is cheaper than the walk.
  Edge& edge = crossing.edge;
  edge.cost -= starts_[edge.a] + starts_[edge.b];
  int& head = heads_[std::min(edge.a, edge.b)];
  for (int k = head, walked = 0; k != kNone && walked < kLongestWalk; k = nexts_[k], ++walked) {
    const Edge& known = crossings_[k].edge;
    if (known.a + known.b != edge.a + edge.b) continue;
    if (edge.cost < known.cost) crossings_[k] = crossing;
    return;
  }
  nexts_.push_back(std::exchange(head, static_cast<int>(crossings_.size())));
  crossings_.push_back(crossing);
}

std::vector<Crossing> Borders::spanning_tree() const {
  std::vector<std::pair<Cost, int>> order;
  order.reserve(crossings_.size());
  for (const Crossing& crossing : crossings_) {
    const Edge& edge = crossing.edge;
    order.emplace_back(edge.cost + starts_[edge.a] + starts_[edge.b], order.size());
  }
  std::ranges::sort(order);
  DisjointSets sets(static_cast<int>(starts_.size()));
  std::vector<Crossing> tree;
  for (const auto& entry : order) {
    const Crossing& crossing = crossings_[entry.second];
    if (sets.join(crossing.edge.a, crossing.edge.b)) tree.push_back(crossing);
  }
  return tree;
}

std::vector<int> Borders::preorder(int root) const {
  std::vector<Edge> edges;
  for (const Crossing& crossing : spanning_tree()) edges.push_back(crossing.edge);
  const NeighbourLists tree(static_cast<int>(starts_.size()), edges);
  std::vector<int> order;
  for (std::vector<std::pair<int, int>> open{{root, kNone}}; !open.empty();) {
    const auto [node, parent] = open.back();
    open.pop_back();
    order.push_back(node);
    for (const Neighbour& next : tree[node]) {
      if (next.node != parent) open.emplace_back(next.node, node);
    }
  }
  return order;
}

Borders borders_on(const StopNetwork& network, std::span<const Cost> penalties) {
  NetworkSearch search(network);
  Borders borders(search, network.spots(), penalties);
  for (int vertex = 0; vertex < network.vertices(); ++vertex) {
    const Cost cost = search.cost(vertex);
    if (cost == kUnreachable) continue;
    const int label = search.label(vertex);
    network.for_each_arc(vertex, [&](ArcLists::Arc arc) {
      if (search.label(arc.to) <= label) return;
      borders.offer({{label, search.label(arc.to), cost + arc.cost + search.cost(arc.to)}});
    });
  }
  return borders;
}

}  // namespace gridtour
