#include "travel/distances/graph_distances.hpp"

#include <bit>

namespace gridtour {

void GraphDistances::make_cache() {
  constexpr int kBitsForEachNode = 4;
  constexpr int kMostBits = 22;
  const auto node_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(size())));
  const int bits = std::min(kMostBits, node_bits + kBitsForEachNode);
  cache_.resize(std::size_t{1} << bits);
  cache_shift_ = 64 - bits;
}

GraphDistances::Known GraphDistances::without_search(int a, int b) {
  const StopGraph& graph = *graph_;
  const auto exactly = [](Cost cost) { return Known{.cost = cost, .is_exact = true}; };
  if (a == b) return exactly(0);
  if (graph.hub_numbers[a] != kNone) return exactly(graph.hub_rows[graph.hub_numbers[a]][b]);
  if (graph.hub_numbers[b] != kNone) return exactly(graph.hub_rows[graph.hub_numbers[b]][a]);
  if (!graph.nearest_hubs.empty()) {
    if (graph.nearest_hubs[a].node == b) return exactly(graph.nearest_hubs[a].cost);
    if (graph.nearest_hubs[b].node == a) return exactly(graph.nearest_hubs[b].cost);
  }
  for (const Neighbour& neighbour : graph.neighbours[a]) {
    if (neighbour.node == b) return exactly(neighbour.cost);
  }
  if (graph.regions[a] != graph.regions[b]) return exactly(kUnreachable);
  if (labels_) return exactly(by_labels(a, b));
  return {.cost = unlisted_bound(a, b)};
}

Cost GraphDistances::by_labels(int a, int b) {
  if (spread_.holds(labels_->into(b))) std::swap(a, b);
  if (!spread_.holds(labels_->out_of(a))) spread_.spread(labels_->out_of(a), size());
  return spread_.distance(labels_->into(b));
}

void GraphDistances::search(int a, int b, Cost limit, Known& known) {
  // A node that comes up twice in a row is likely to come up again, so the search starts there.
  if (search_.source() == b || (search_.source() != a && last_goal_ == b)) std::swap(a, b);
  if (search_.source() != a) search_.start(a);
  last_goal_ = b;
  while (search_.radius() < std::min(limit, search_.cost(b))) search_.settle();
  known.was_searched = true;
  known.is_exact = search_.cost(b) <= search_.radius();
  known.cost = std::min(search_.cost(b), search_.radius());
}

void GraphDistances::add_labels(double most_work, const Budget& budget) {
  if (auto labels = HubLabels::build(graph_->neighbours, nullptr, most_work, budget)) {
    *this = GraphDistances(graph_, std::make_shared<const HubLabels>(std::move(*labels)));
  }
}

std::optional<CostMatrix> GraphDistances::matrix(const Budget& budget) const {
  CostMatrix costs(size());
  std::vector<GraphDistances> copies(budget.workers->count(), GraphDistances(graph_));
  const bool is_whole = for_each_within(budget, size(), [&](int a, int worker) {
    for (int b = 0; b < a; ++b) {
      Known known = copies[worker].without_search(a, b);
      if (!known.is_exact) copies[worker].search(a, b, kUnreachable, known);
      costs.set_both_ways(a, b, known.cost);
    }
  });
  return is_whole ? std::optional(costs) : std::nullopt;
}

}  // namespace gridtour
