#include "order/tsp/bound/penalty_steps.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridtour {

PenaltySteps::PenaltySteps(std::span<const Edge> edges, std::span<const int> tree,
                           std::span<const double> penalties, bool sways)
    : branches_(1), sums_(penalties.size()) {
  const auto size = static_cast<int>(penalties.size());
  std::vector<Edge> tree_edges;
  float mean = 0;
  for (const int edge : tree) {
    tree_edges.push_back(edges[edge]);
    mean += static_cast<float>(edges[edge].cost) / static_cast<float>(size);
  }
  const NeighbourLists lists(size, tree_edges);

  std::vector<int> places(size, kNone);
  places[0] = 0;
  for (int place = 0; place < size; ++place) {
    const std::span<const Neighbour> around = lists[branches_[place].node];
    float total = 0;
    for (const Neighbour& next : around) {
      const auto cost = static_cast<float>(next.cost);
      total += cost;
      if (places[next.node] != kNone) continue;
      places[next.node] = static_cast<int>(branches_.size());
      branches_.push_back(
          {.node = next.node, .parent = place, .stem = cost, .sway = sways ? cost : 0});
    }
    branches_[place].reach = (total / static_cast<float>(around.size()) + mean) / 2;
  }
  if (sways) find_sways(edges, penalties, places);
}

// The other edges, lightest first, each set the gap of the stems that they are the first to span.
void PenaltySteps::find_sways(std::span<const Edge> edges, std::span<const double> penalties,
                              std::span<const int> places) {
  std::vector<std::pair<float, int>> spares;
  for (int number = 0; number < std::ssize(edges); ++number) {
    const Edge& edge = edges[number];
    const auto [upper, lower] = std::minmax(places[edge.a], places[edge.b]);
    if (branches_[lower].parent == upper) continue;
    spares.emplace_back(penalised(edge, penalties), number);
  }
  std::ranges::sort(spares);

  std::vector<int> unspanned(branches_.size());
  std::iota(unspanned.begin(), unspanned.end(), 0);
  const auto lowest_unspanned = [&](int place) {
    while (unspanned[place] != place) place = unspanned[place] = unspanned[unspanned[place]];
    return place;
  };
  for (const auto& [weight, number] : spares) {
    int a = lowest_unspanned(places[edges[number].a]);
    int b = lowest_unspanned(places[edges[number].b]);
    for (; a != b; a = lowest_unspanned(a)) {
      if (a < b) std::swap(a, b);
      Branch& branch = branches_[a];
      const double own =
          branch.stem + penalties[branch.node] + penalties[branches_[branch.parent].node];
      branch.sway = std::clamp(static_cast<float>(weight - own), 0.0F, branch.stem);
      unspanned[a] = branch.parent;
    }
  }
}

void PenaltySteps::take(std::span<const int> excess, double size, std::span<double> penalties) {
  constexpr double kSwayShare = 0.3;
  for (std::size_t place = 0; place < branches_.size(); ++place) {
    Branch& branch = branches_[place];
    sums_[place] = branch.drift = (branch.drift + static_cast<float>(excess[branch.node])) / 2;
  }
  for (std::size_t place = branches_.size() - 1; place > 0; --place) {
    sums_[branches_[place].parent] += sums_[place];
  }

  // From here on, `sums_` holds how far each branch moves.
  sums_[0] = 0;
  penalties[0] += size * branches_[0].reach * branches_[0].drift;
  for (std::size_t place = 1; place < branches_.size(); ++place) {
    const Branch& branch = branches_[place];
    const double pull = std::max(-1.0, std::min(1.0, sums_[place]));
    const double together = sums_[branch.parent] + size * kSwayShare * branch.sway * pull;
    const double wanted = penalties[branch.node] + together + size * branch.reach * branch.drift;
    // A slope steeper than the distance would only exploit edges that the sparse graph lacks.
    const double above = penalties[branches_[branch.parent].node];
    penalties[branch.node] = std::max(above - branch.stem, std::min(above + branch.stem, wanted));
    sums_[place] = together + penalties[branch.node] - wanted;
  }
}

}  // namespace gridtour
