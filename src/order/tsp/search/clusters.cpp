#include "order/tsp/search/clusters.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"

namespace gridtour {

Clusters::Clusters(const TourShape& shape, const NeighbourLists& neighbours, Cost reach)
    : numbers_(shape.nodes) {
  const auto is_an_end = [&](int node) {
    return !shape.closed && (node == shape.first || node == shape.last);
  };
  DisjointSets sets(shape.nodes);
  for (const Edge& edge : neighbours.edges()) {
    if (edge.cost <= reach && !is_an_end(edge.a) && !is_an_end(edge.b)) sets.join(edge.a, edge.b);
  }
  for (int node = 0; node < shape.nodes; ++node) {
    if (sets.find(node) != node) continue;
    numbers_[node] = static_cast<int>(leaders_.size());
    leaders_.push_back(node);
  }
  for (int node = 0; node < shape.nodes; ++node) numbers_[node] = numbers_[sets.find(node)];
  const auto cluster_of = [&](int end) { return end == kNone ? kNone : numbers_[end]; };
  shape_ = {sets.count(), shape.closed, cluster_of(shape.first), cluster_of(shape.last)};
}

std::vector<int> Clusters::reorder(std::vector<int> route, const std::vector<int>& coarse) const {
  std::vector<int> turns(coarse.size());
  for (int turn = 0; turn < std::ssize(coarse); ++turn) turns[coarse[turn]] = turn;
  std::ranges::stable_sort(route, {}, [&](int node) { return turns[numbers_[node]]; });
  return route;
}

}  // namespace gridtour
