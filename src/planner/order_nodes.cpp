// One agent through a set of nodes: which of search, bound and proof to run, and for how long.
#include <limits>
#include <numeric>
#include <utility>

#include "order/tsp/proof/prove.hpp"
#include "order/tsp/search/clusters.hpp"
#include "order/tsp/search/tour_search.hpp"
#include "planner/methods.hpp"
#include "travel/matrix/matrix_travel.hpp"

namespace gridtour {
namespace {

/// Up to this many nodes need no search before their proof.
constexpr int kFewNodes = 10;
/// Half of the tolerance that a plan is allowed where lengths are not whole.
constexpr double kProofTolerance = 5e-7;

constexpr int kNearest = 7;

// Shares of the time that is left.
constexpr double kNeighbourShare = 0.35;
constexpr double kAscentShare = 0.14;
constexpr double kBoundShare = 0.3;     // With its looks at all pairs,
constexpr double kLastLookShare = 0.6;  // of which the last may go on until this.

/// Whether the nodes are so few for their map that one search of it outweighs the tour search.
bool is_sparse(const Travel& travel) {
  constexpr double kMicrosecondsForEachNode = 5;
  return travel.matrix_microseconds() > kMicrosecondsForEachNode * travel.size() * travel.size();
}

Cost granularity_of(const Units& units, const TourShape& shape) {
  return units.granularity * (shape.closed && units.even_loops ? 2 : 1);
}

AllPairs all_pairs_of(const Travel& travel, const Budget& budget) {
  return {[&travel, budget](std::span<const Cost> penalties) {
            return travel.spanning_tree(penalties, budget);
          },
          [&](int node) {
            return travel.nearest_of({&node, 1});
          }};
}

Proof prove(const CostMatrix& matrix, const TourShape& shape, const Units& units,
            std::vector<int> tour, std::optional<std::int64_t> effort, const Budget& budget) {
  const auto cost = [&](int a, int b) { return shape.is_walked(a, b) ? matrix(a, b) : 0; };
  return prove_tour(
      {shape.closed ? matrix : CostMatrix::filled(shape.size(), cost), shape.fixed_edge(),
       std::move(tour), granularity_of(units, shape), units.exact ? 0 : kProofTolerance, effort},
      budget);
}

/// The exact matrix, where a proof may follow and the matrix is cheap enough.
std::optional<CostMatrix> matrix_for_proof(const Travel& travel, Effort effort,
                                           const Budget& budget) {
  constexpr int kAlwaysProved = 24;
  constexpr int kUsuallyProved = 250;
  constexpr double kUsualMicroseconds = 50'000;
  const int size = travel.size();
  if (size <= kFewNodes) {
    if (!budget.affords(1e-6 * travel.matrix_microseconds() / budget.workers->count()))
      return std::nullopt;
    return travel.matrix({.workers = budget.workers, .listener = budget.listener});
  }
  bool wanted = size <= kAlwaysProved;
  if (effort == Effort::proof) {
    wanted = size <= kMostNodesProved;
  } else if (effort == Effort::usual && budget.deadline) {
    const double seconds = budget.seconds_left();
    wanted = size <= std::min<double>(kMostNodesProved, kUsuallyProved * std::cbrt(1 + seconds)) &&
             travel.matrix_microseconds() < 0.25e6 * seconds;
  } else if (effort == Effort::usual) {
    wanted =
        wanted || (size <= kUsuallyProved && travel.matrix_microseconds() < kUsualMicroseconds);
  }
  return wanted ? travel.matrix(budget.share(0.5)) : std::nullopt;
}

/// The steps of the ascent.
int ascent_steps(int size, Effort effort, const Budget& budget) {
  constexpr int kMostSteps = 500;
  const double seconds_a_step = (size < 200'000 ? 1.3e-7 : 2.2e-7) * size;
  const int usual = std::clamp(std::min(2 * size, 20'000'000 / size), 20, 300);
  if (effort == Effort::quick) return usual / 4;
  if (!budget.deadline) return usual;
  const double affordable = kAscentShare * budget.seconds_left() / seconds_a_step;
  return static_cast<int>(std::min<double>(affordable, std::min(4 * size, kMostSteps)));
}

TourSearch::Amount usual_amount(int size, Effort effort) {
  constexpr std::int64_t kMostKickWork = 40'000'000;
  const std::int64_t kick_work = std::min<std::int64_t>(
      {20 * std::int64_t{size} * size, 1000 * std::int64_t{size}, kMostKickWork});
  if (effort == Effort::quick) return {.kick_work = kick_work / 2};
  return {std::min({size / 14, 40, 150'000 / size}), 60, kick_work};
}

/// A weak bound, which on a map takes no further search.
Cost plain_tree_weight(const Travel& travel, const Budget& budget) {
  const auto tree = travel.spanning_tree(std::vector<Cost>(travel.size()), budget);
  Cost weight = 0;
  for (const Edge& edge : tree.value_or(std::vector<Edge>())) weight += edge.cost;
  return weight;
}

/// From the neighbours to the first tour's descent.
double seconds_for_a_first_tour(int size) { return 2e-6 * size; }

/// What is left when there is no time for the tour search.
std::optional<NodeOrder> rough_route(const Travel& travel, const TourShape& shape, Cost bound) {
  std::vector<int> rough = travel.rough_order(shape.first, shape.last, shape.closed);
  if (rough.empty()) return std::nullopt;
  return NodeOrder{shape.route_of(shape.tour_of(std::move(rough))), bound};
}

NodeOrder order_few_nodes(const CostMatrix& matrix, const TourShape& shape, const Units& units) {
  if (shape.nodes == 2 && shape.size() == 2 && !shape.closed) {
    return {{shape.first, shape.last}, matrix(0, 1)};  // Its one leg would double the fixed edge.
  }
  std::vector<int> route(shape.nodes);
  std::iota(route.begin(), route.end(), 0);
  Proof proof = prove(matrix, shape, units, shape.tour_of(route), {}, {});
  return {shape.route_of(std::move(proof.tour)), proof.bound};
}

class NodeOrderer {
 public:
  NodeOrderer(const Travel& travel, const TourShape& shape, Effort effort, const Budget& budget)
      : travel_(travel),
        shape_(shape),
        effort_(effort),
        budget_(budget),
        graph_(travel.neighbour_graph({.nearest = kNearest}, budget.share(kNeighbourShare))),
        held_karp_(shape, graph_.neighbours->edges()) {
    AllPairs pairs = all_pairs_of(travel, budget.share(kLastLookShare));
    pairs.is_dear = effort == Effort::quick || (!budget.deadline && is_sparse(travel));
    raise_bound(held_karp_.tune(ascent_steps(shape.nodes, effort, budget), pairs,
                                budget.share(kBoundShare)));
    if (bound_ == 0 && travel.has_walls()) raise_bound(plain_tree_weight(travel, budget));
  }

  [[nodiscard]] Cost bound() const { return bound_; }

  /// With the exact matrix, it tries for a proof.
  NodeOrder run(const std::optional<CostMatrix>& matrix) {
    if (!budget_.affords(seconds_for_a_first_tour(shape_.nodes) / 4)) {
      if (auto rough = rough_route(travel_, shape_, bound_)) return std::move(*rough);
    }
    travel_.complete(graph_, held_karp_.edges(), budget_.share(0.5));
    TourSearch search(
        shape_, held_karp_, *graph_.neighbours,
        [&](const CandidateGraph& graph) { return improver(graph); }, budget_);
    try_other_starts(search);
    const TourSearch::Amount usual = usual_amount(shape_.nodes, effort_);
    if (matrix || effort_ == Effort::quick) {
      // Where more is to follow, the search does its usual amount, unless time is short for that.
      constexpr double kSecondsForEachNode = 3e-3;
      Budget first = budget_.share(0.4);
      if (budget_.seconds_left() > kSecondsForEachNode * shape_.nodes) first.deadline.reset();
      search.improve(usual, goal(), first);
    }
    if (matrix && search.cost() > goal() && try_proof(*matrix, search)) {
      return {proved_route_, bound_};
    }
    if (effort_ != Effort::quick && (!matrix || budget_.deadline)) {
      search.improve(usual, goal(), budget_);
    }
    return {shape_.route_of(search.tour()), bound_};
  }

 private:
  void raise_bound(Cost bound) {
    const Cost step = granularity_of(travel_.units(), shape_);
    bound_ = std::max(bound_, (bound + step - 1) / step * step);
    budget_.report({}, bound_);
  }

  /// A tour far above its bound suggests a maze or clusters, which want a start of another kind.
  void try_other_starts(TourSearch& search) {
    constexpr double kWideGap = 1.04;
    const auto is_wide = [&] {
      return static_cast<double>(search.cost()) > kWideGap * static_cast<double>(bound_);
    };
    if (!is_wide() || effort_ == Effort::quick) return;
    if (travel_.has_walls()) {
      search.consider(shape_.tour_of(travel_.rough_order(shape_.first, shape_.last, shape_.closed)),
                      budget_.share(0.5));
    }
    // Without a map, the slope's many ties make its tree quadratic to find.
    constexpr int kMostPointsForASlope = 2000;
    if ((travel_.has_walls() || shape_.nodes <= kMostPointsForASlope) && !budget_.spent() &&
        budget_.affords(2 * travel_.search_seconds())) {
      raise_bound(held_karp_.certify_slope(all_pairs_of(travel_, budget_)));
    }
    if (is_wide() && !budget_.spent()) try_cluster_order(search);
  }

  void try_cluster_order(TourSearch& search) {
    constexpr int kFewestClusters = 4;
    constexpr int kMostClusters = 500;
    const Clusters clusters(shape_, *graph_.neighbours, search.bridge_cost());
    const int count = clusters.shape().nodes;
    if (count < kFewestClusters || count > std::min(kMostClusters, shape_.nodes / 3)) return;
    const auto apart = [&](int a, int b) {
      const auto measure = [&](auto& far) {
        return far(clusters.leaders()[a], clusters.leaders()[b]);
      };
      return std::visit(measure, graph_.distances);
    };
    const auto among = matrix_travel(CostMatrix::filled(count, apart), travel_.units());
    const NodeOrder coarse =
        order_nodes(*among, clusters.shape(), Effort::quick, budget_.quiet().share(0.25));
    search.consider(shape_.tour_of(clusters.reorder(shape_.route_of(search.tour()), coarse.route)),
                    budget_.share(0.5));
  }

  bool try_proof(const CostMatrix& matrix, TourSearch& search) {
    constexpr std::int64_t kQuickMicroseconds = 200'000;
    std::optional<std::int64_t> effort;
    if (effort_ != Effort::proof && !budget_.deadline) effort = kQuickMicroseconds;
    Proof proof = prove(matrix, shape_, travel_.units(), search.tour(), effort,
                        budget_.share(effort_ == Effort::proof ? 1 : 0.6));
    raise_bound(proof.bound);
    if (proof.finished) {
      proved_route_ = shape_.route_of(std::move(proof.tour));
    } else if (proof.cost < search.cost()) {
      search.consider(std::move(proof.tour), budget_);
    }
    return proof.finished;
  }

  /// The cost at which a tour is proved by the bound.
  [[nodiscard]] Cost goal() const {
    const double slack = travel_.units().exact ? 0 : kProofTolerance;
    return bound_ + static_cast<Cost>(slack * static_cast<double>(bound_));
  }

  [[nodiscard]] std::unique_ptr<Improver> improver(const CandidateGraph& graph) const {
    return std::visit(
        [&]<class D>(const D& distances) -> std::unique_ptr<Improver> {
          return std::make_unique<LinKernighan<D>>(distances, graph);
        },
        graph_.distances);
  }

  const Travel& travel_;
  TourShape shape_;
  Effort effort_;
  const Budget& budget_;
  NeighbourGraph graph_;
  HeldKarp held_karp_;
  Cost bound_ = 0;
  std::vector<int> proved_route_;
};

}  // namespace

NodeOrder order_nodes(const Travel& travel, const TourShape& shape, Effort effort,
                      const Budget& budget) {
  const std::optional<CostMatrix> matrix = matrix_for_proof(travel, effort, budget);
  if (shape.nodes <= kFewNodes) {
    if (matrix) return order_few_nodes(*matrix, shape, travel.units());
    // With no time to search the map, the best order on open ground stands in, and is a bound.
    const auto at_least = [&](int a, int b) { return travel.at_least(a, b); };
    return order_few_nodes(CostMatrix::filled(shape.nodes, at_least), shape, {});
  }
  if (!matrix && !budget.affords(seconds_for_a_first_tour(shape.nodes))) {
    if (auto rough = rough_route(travel, shape, plain_tree_weight(travel, budget)))
      return std::move(*rough);
  }
  if (!matrix) return NodeOrderer(travel, shape, effort, budget).run(matrix);
  const std::unique_ptr<Travel> stored = matrix_travel(*matrix, travel.units());
  return NodeOrderer(*stored, shape, effort, budget).run(matrix);
}

Cost bound_nodes(const Travel& travel, const TourShape& shape, const Budget& budget) {
  if (shape.nodes <= kFewNodes) return order_nodes(travel, shape, Effort::usual, budget).bound;
  if (!budget.affords(travel.search_seconds() + seconds_for_a_first_tour(shape.nodes))) return 0;
  return NodeOrderer(travel, shape, Effort::usual, budget).bound();
}

}  // namespace gridtour
