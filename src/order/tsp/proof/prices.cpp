#include "order/tsp/proof/prices.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gridtour::proof {
namespace {

/// Leaves 29 bits for sums, which have a few terms for each node of each set in the LP.
constexpr double kMostDual = 0x1p98;
constexpr int kWordBits = 64;
constexpr std::size_t kMostListedEdges = 2'000'000;
constexpr std::size_t kMostAttractiveEdges = 100'000;
constexpr std::int64_t kWorkPerPricedEdge = 3;
constexpr std::int64_t kWorkPerPricedWord = 6;
constexpr std::int64_t kWorkPerPricedMember = 4;
constexpr std::size_t kEdgesBetweenChecks = 4096;

}  // namespace

Wide to_fixed_point(double cost) {
  const double scaled = cost * static_cast<double>(kFixedPointUnit);
  return std::abs(scaled) < kMostDual ? static_cast<Wide>(scaled) : 0;
}

/// An edge crosses a set's border if it has an end inside, but not two.
Wide Prices::shared_weight(int a, int b) const {
  state_->charge(kWorkPerPricedWord * static_cast<std::int64_t>(words_));
  Wide total = 0;
  for (std::size_t word = 0; word < words_; ++word) {
    std::uint64_t both = memberships_[a * words_ + word] & memberships_[b * words_ + word];
    for (; both != 0; both &= both - 1)
      total += weights_[word * kWordBits + std::countr_zero(both)];
  }
  return total;
}

/// Visits each live edge whose reduced cost is under the ceiling. False if it was cut short.
template <class Visit>
bool Prices::for_each_under(Wide ceiling, const LiveEdges& live, Visit&& visit) const {
  const CostMatrix& costs = state_->costs();
  const Cost wanted = state_->wanted();
  const auto price = [&](int a, int b) {
    const Wide plain = costs(a, b) * kFixedPointUnit - potentials_[a] - potentials_[b];
    if (plain + rebates_[a] >= ceiling || costs(a, b) > wanted) return;
    const Wide reduced = plain + shared_weight(a, b);
    if (reduced < ceiling) visit(Link{a, b}, reduced);
  };
  const auto goes_on = [&](std::size_t edges) {
    state_->charge(kWorkPerPricedEdge * static_cast<std::int64_t>(edges));
    return !state_->must_stop();
  };
  if (live) {
    for (std::size_t i = 0; i < live->size(); ++i) {
      price((*live)[i].a, (*live)[i].b);
      if ((i + 1) % kEdgesBetweenChecks == 0 && !goes_on(kEdgesBetweenChecks)) return false;
    }
    return true;
  }
  for (int a = 0; a < costs.size(); ++a) {
    if (!goes_on(a)) return false;
    for (int b = 0; b < a; ++b) price(a, b);
  }
  return true;
}

Prices::Prices(const Duals& duals, const LiveEdges& live, ProofState& state)
    : state_(&state), potentials_(duals.nodes), rebates_(duals.nodes.size()) {
  Wide bound = 0;
  for (const Wide dual : duals.nodes) bound += 2 * dual;
  std::size_t sets = 0;
  for (const auto& [cut, dual] : duals.cuts) sets += cut->sets.size();
  words_ = (sets + kWordBits - 1) / kWordBits;
  memberships_.resize(words_ * potentials_.size());
  for (const auto& [cut, dual] : duals.cuts) {
    if ((cut->kind == Cut::Kind::kAtMost) != (dual < 0)) continue;
    bound += cut->limit * dual;
    for (const NodeSet& set : cut->sets) {
      const std::size_t bit = weights_.size();
      weights_.push_back(2 * dual);
      state.charge(kWorkPerPricedMember * std::ssize(set));
      for (const int node : set) {
        potentials_[node] += dual;
        if (dual < 0) rebates_[node] += 2 * dual;
        memberships_[node * words_ + bit / kWordBits] |= std::uint64_t{1} << (bit % kWordBits);
      }
    }
  }
  const bool complete = for_each_under(0, live, [&](Link edge, Wide reduced) {
    bound = std::max(bound + reduced, -Wide{kUnreachable} * kUnreachable);
    if (attractive_.size() == kMostAttractiveEdges) return;
    attractive_.emplace_back(static_cast<double>(reduced), edge);
  });
  if (complete && bound > 0) bound_ = bound;
  std::stable_sort(attractive_.begin(), attractive_.end(),
                   [](const auto& p, const auto& q) { return p.first < q.first; });
}

Cost Prices::bound() const {
  const Wide rounded_up = (bound_.value_or(0) + kFixedPointUnit - 1) / kFixedPointUnit;
  return static_cast<Cost>(std::min<Wide>(rounded_up, kUnreachable));
}

std::vector<Link> Prices::attractive_edges() const {
  // A tolerance for the LP's own errors. It decides what enters the LP, never what is proved.
  constexpr double kNoiseShare = 1e-13;
  const double noise = -kNoiseShare * static_cast<double>(state_->cost() * kFixedPointUnit);
  std::vector<Link> edges;
  for (const auto& [reduced, edge] : attractive_) {
    if (reduced < noise) edges.push_back(edge);
  }
  return edges;
}

void Prices::eliminate(LiveEdges& live) const {
  if (!bound_) return;
  const Wide slack = state_->wanted() * kFixedPointUnit - *bound_;
  std::vector<Link> kept;
  const bool complete = for_each_under(slack + 1, live, [&](Link edge, Wide /*reduced*/) {
    if (kept.size() < kMostListedEdges) kept.push_back(edge);
  });
  if (complete && slack >= 0 && kept.size() < kMostListedEdges) live = std::move(kept);
}

}  // namespace gridtour::proof
