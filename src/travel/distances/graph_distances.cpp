#include "travel/distances/graph_distances.hpp"

#include <bit>

#include "problem/effort.hpp"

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
  if (graph.hub_numbers[b] != kNone) {
    return exactly(
        (is_one_way_ ? graph.one_way->hub_columns : graph.hub_rows)[graph.hub_numbers[b]][a]);
  }
  if (!graph.nearest_hubs.empty()) {
    if (graph.nearest_hubs[a].node == b) return exactly(graph.nearest_hubs[a].cost);
    if (graph.nearest_hubs[b].node == a) return exactly(graph.nearest_hubs[b].cost);
  }
  for (const Neighbour& neighbour : graph.neighbours[a]) {
    if (neighbour.node == b) return exactly(neighbour.cost);
  }
  if (graph.regions[a] != graph.regions[b]) return exactly(kUnreachable);
  if (is_one_way_ && graph.one_way->components[a] > graph.one_way->components[b])
    return exactly(kUnreachable);
  if (labels_ && are_with_root(a, b)) return exactly(std::min(by_labels(a, b), through_root(a, b)));
  return {.cost = unlisted_bound(a, b)};
}

bool GraphDistances::are_with_root(int a, int b) const {
  if (!is_one_way_) return true;
  const std::vector<int>& components = graph_->one_way->components;
  return components[a] == components[b] && components[a] == components[graph_->one_way->root];
}

Cost GraphDistances::through_root(int a, int b) const {
  return is_one_way_ ? graph_->one_way->hub_columns[0][a] + graph_->hub_rows[0][b] : kUnreachable;
}

Cost GraphDistances::by_labels(int a, int b) {
  if (spread_.holds(labels_->into(b))) return spread_.distance(labels_->out_of(a));
  if (!spread_.holds(labels_->out_of(a))) spread_.spread(labels_->out_of(a), size());
  return spread_.distance(labels_->into(b));
}

void GraphDistances::search(int a, int b, Cost limit, Known& known) {
  known.was_searched = true;
  if (!are_with_root(a, b)) {
    known.cost = graph_->one_way->measure(a, b, limit);
    known.is_exact = known.cost < limit || known.cost == kUnreachable;
    return;
  }
  // A node that comes up twice in a row is likely to come up again, so the search starts there.
  if (!is_one_way_ && (search_.source() == b || (search_.source() != a && last_goal_ == b)))
    std::swap(a, b);
  if (search_.source() != a) search_.start(a);
  last_goal_ = b;
  const Cost most = through_root(a, b);
  while (search_.radius() < std::min({limit, most, search_.cost(b)})) search_.settle();
  known.is_exact = std::min(most, search_.cost(b)) <= search_.radius();
  known.cost = std::min({most, search_.cost(b), search_.radius()});
}

void GraphDistances::add_labels(const Budget& budget) {
  if (labels_) return;
  const double most_work = budget.deadline ? effort::label_work_within(budget.seconds_left())
                                           : effort::usual_label_work(size());
  const NeighbourLists* backward = is_one_way_ ? &graph_->one_way->backward : nullptr;
  if (auto labels = HubLabels::build(graph_->neighbours, backward, most_work, budget)) {
    *this = GraphDistances(graph_, std::make_shared<const HubLabels>(std::move(*labels)));
  }
}

std::optional<CostMatrix> GraphDistances::matrix(const Budget& budget) const {
  CostMatrix costs(size());
  std::vector<GraphDistances> copies(budget.workers->count(), GraphDistances(graph_));
  const bool is_whole = for_each_within(budget, size(), [&](int a, int worker) {
    for (int b = 0; b < (is_one_way_ ? size() : a); ++b) {
      Known known = copies[worker].without_search(a, b);
      if (!known.is_exact) copies[worker].search(a, b, kUnreachable, known);
      costs.set(a, b, known.cost);
      if (!is_one_way_) costs.set(b, a, known.cost);
    }
  });
  return is_whole ? std::optional(costs) : std::nullopt;
}

}  // namespace gridtour
