#include "order/tsp/bound/penalty_steps.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "order/tsp/rank.hpp"

namespace gridtour {

PenaltySteps::PenaltySteps(std::span<const Edge> edges, std::span<const int> tree,
                           std::span<const double> penalties, const Pace& pace, bool sways)
    : pace_(pace), branches_(penalties.size()), sums_(penalties.size()) {
  const auto size = static_cast<int>(penalties.size());
  struct Star {
    int degree = 0;
    int edges = 0;  // The exclusive or of their numbers, which at a leaf is its one edge.
  };
  std::vector<Star> stars(size);
  std::vector<float> lengths(size);  // The mean of each node's edges.
  double total = 0;
  for (const int number : tree) {
    const Edge& edge = edges[number];
    total += static_cast<double>(edge.cost);
    for (const int node : {edge.a, edge.b}) {
      stars[node] = {stars[node].degree + 1, stars[node].edges ^ number};
      lengths[node] += static_cast<float>(edge.cost);
    }
  }
  for (int node = 0; node < size; ++node) lengths[node] /= static_cast<float>(stars[node].degree);

  // Leaves are plucked in the order of their numbers, which keeps the branches near in memory.
  std::vector<int> places(size);
  for (int first = 1, place = size; first < size; ++first) {
    for (int node = first; node != 0 && node <= first && stars[node].degree == 1;) {
      const int number = stars[node].edges;
      const int parent = edges[number].a ^ edges[number].b ^ node;
      const auto cost = static_cast<float>(edges[number].cost);
      places[node] = --place;
      branches_[place] = {.node = node, .parent = parent, .stem = cost, .sway = sways ? cost : 0};
      stars[node].degree = 0;
      stars[parent] = {stars[parent].degree - 1, stars[parent].edges ^ number};
      node = parent;
    }
  }
  for (Branch& branch : branches_) {
    branch.parent = places[branch.parent];
    branch.reach = (lengths[branch.node] + static_cast<float>(total / size)) / 2;
  }
  if (sways) find_sways(edges, penalties, places);
}

// The other edges, lightest first, each set the gap of the stems that they are the first to span.
void PenaltySteps::find_sways(std::span<const Edge> edges, std::span<const double> penalties,
                              std::span<const int> places) {
  std::vector<std::uint64_t> spares;
  spares.reserve(edges.size() + 1 - places.size());
  for (int number = 0; number < std::ssize(edges); ++number) {
    const Edge& edge = edges[number];
    const auto [upper, lower] = std::minmax(places[edge.a], places[edge.b]);
    if (branches_[lower].parent == upper) continue;
    spares.push_back(ranked(penalised(edge, penalties), number));
  }
  sort_by_rank(spares);

  std::vector<int> unspanned(branches_.size());
  std::iota(unspanned.begin(), unspanned.end(), 0);
  const auto lowest_unspanned = [&](int place) {
    while (unspanned[place] != place) place = unspanned[place] = unspanned[unspanned[place]];
    return place;
  };
  for (const std::uint64_t key : spares) {
    const Edge& spare = edges[item_of(key)];
    int a = lowest_unspanned(places[spare.a]);
    int b = lowest_unspanned(places[spare.b]);
    for (; a != b; a = lowest_unspanned(a)) {
      if (a < b) std::swap(a, b);
      Branch& branch = branches_[a];
      const double own =
          branch.stem + penalties[branch.node] + penalties[branches_[branch.parent].node];
      branch.sway =
          std::clamp(static_cast<float>(penalised(spare, penalties) - own), 0.0F, branch.stem);
      unspanned[a] = branch.parent;
    }
  }
}

void PenaltySteps::take(std::span<const int> excess, double size, std::span<double> penalties) {
  for (std::size_t place = 0; place < branches_.size(); ++place) {
    Branch& branch = branches_[place];
    sums_[place] = branch.drift =
        pace_.memory * branch.drift + (1 - pace_.memory) * static_cast<float>(excess[branch.node]);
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
    const double together = sums_[branch.parent] + size * pace_.sway * branch.sway * pull;
    const double wanted = penalties[branch.node] + together + size * branch.reach * branch.drift;
    // A slope steeper than the distance would only exploit edges that the sparse graph lacks.
    const double above = penalties[branches_[branch.parent].node];
    penalties[branch.node] = std::max(above - branch.stem, std::min(above + branch.stem, wanted));
    sums_[place] = together + penalties[branch.node] - wanted;
  }
}

}  // namespace gridtour
