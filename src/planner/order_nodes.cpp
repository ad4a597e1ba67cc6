#include "planner/order_nodes.hpp"

#include <limits>
#include <numeric>
#include <utility>

#include "order/tsp/proof/prove.hpp"
#include "order/tsp/search/candidates.hpp"
#include "order/tsp/search/clusters.hpp"
#include "order/tsp/search/tour_search.hpp"
#include "problem/effort.hpp"
#include "travel/matrix/matrix_travel.hpp"

namespace gridtour {
namespace {

// Shares of the time that is left.
constexpr double kNeighbourShare = 0.35;
constexpr double kAscentShare = 0.15;
constexpr double kBoundShare = 0.3;     // With its looks at all pairs,
constexpr double kLastLookShare = 0.6;  // of which the last may go on until this.

/// How near a bound must come to a route's cost to prove it.
struct Precision {
  Cost granularity = 1;
  double tolerance = kProofTolerance;
};

Precision precision_of(const Travel& travel, const TourShape& shape) {
  const Units units = travel.units();
  return {units.granularity * (shape.closed && travel.properties().even_loops ? 2 : 1),
          units.exact ? 0 : kProofTolerance};
}

AllPairs all_pairs_of(const Travel& travel, const Budget& budget) {
  return {[&travel, budget](std::span<const Cost> penalties) {
            return travel.spanning_tree(penalties, budget);
          },
          [&](int node) {
            return travel.nearest_from({&node, 1});
          }};
}

Proof prove(const CostMatrix& matrix, const TourShape& shape, Precision precision,
            std::vector<int> tour, std::optional<std::int64_t> work_limit, const Budget& budget) {
  const auto cost = [&](int a, int b) { return shape.is_walked(a, b) ? matrix(a, b) : 0; };
  return prove_tour(
      {shape.closed ? matrix : CostMatrix::filled(shape.size(), cost), shape.fixed_edge(),
       std::move(tour), precision.granularity, precision.tolerance, work_limit},
      budget);
}

/// The exact matrix, where a proof may follow and the matrix is cheap enough.
std::optional<CostMatrix> matrix_for_proof(const Travel& travel, Thoroughness thoroughness,
                                           const Budget& budget) {
  const int size = travel.size();
  if (size <= effort::kFewNodes) {
    if (!budget.affords(1e-6 * travel.matrix_microseconds() / budget.workers->count()))
      return std::nullopt;
    return travel.matrix({.workers = budget.workers, .listener = budget.listener});
  }
  bool wanted = size <= effort::kNodesAlwaysProved;
  if (thoroughness == Thoroughness::proof) {
    wanted = size <= effort::kMostNodesProved;
  } else if (thoroughness == Thoroughness::usual && budget.deadline) {
    wanted = effort::may_prove_within(budget.seconds_left(), size, travel.matrix_microseconds());
  } else if (thoroughness == Thoroughness::usual) {
    wanted = wanted || (size <= effort::kNodesUsuallyProved &&
                        travel.matrix_microseconds() < effort::kUsualProofMicroseconds);
  }
  return wanted ? travel.matrix(budget.share(0.5)) : std::nullopt;
}

int ascent_steps(int size, Thoroughness thoroughness, const Budget& budget) {
  if (thoroughness == Thoroughness::quick) return effort::usual_ascent_steps(size) / 4;
  if (!budget.deadline) return effort::usual_ascent_steps(size);
  return effort::ascent_steps_within(kAscentShare * budget.seconds_left(), size,
                                     budget.workers->count());
}

TourSearch::Amount usual_amount(int size, Thoroughness thoroughness) {
  if (thoroughness == Thoroughness::quick) return {.kick_work = effort::usual_kick_work(size) / 2};
  return {effort::usual_population(size), effort::kUsualGenerations, effort::usual_kick_work(size)};
}

/// A weak bound, which on a map takes no further search.
Cost plain_tree_weight(const Travel& travel, const Budget& budget) {
  const auto tree = travel.spanning_tree(std::vector<Cost>(travel.size()), budget);
  Cost weight = 0;
  for (const Edge& edge : tree.value_or(std::vector<Edge>())) weight += edge.cost;
  return weight;
}

/// What is left when there is no time for the tour search.
std::optional<NodeOrder> rough_route(const Travel& travel, const TourShape& shape, Cost bound) {
  std::vector<int> rough = travel.rough_order(shape.first, shape.last, shape.closed);
  if (rough.empty()) return std::nullopt;
  return NodeOrder{shape.route_of(shape.tour_of(std::move(rough))), bound};
}

NodeOrder order_few_nodes(const CostMatrix& matrix, const TourShape& shape, Precision precision) {
  if (shape.nodes == 2 && shape.size() == 2 && !shape.closed) {
    return {{shape.first, shape.last}, matrix(0, 1)};  // Its one leg would double the fixed edge.
  }
  std::vector<int> route(shape.nodes);
  std::iota(route.begin(), route.end(), 0);
  Proof proof = prove(matrix, shape, precision, shape.tour_of(route), {}, {});
  return {shape.route_of(std::move(proof.tour)), proof.bound};
}

class NodeOrderer {
 public:
  NodeOrderer(const Travel& travel, const TourShape& shape, Thoroughness thoroughness,
              const Budget& budget)
      : travel_(travel),
        shape_(shape),
        thoroughness_(thoroughness),
        budget_(budget),
        graph_(travel.neighbour_graph(
            {.nearest = effort::tour_neighbours(shape.nodes, travel.has_walls())},
            budget.share(kNeighbourShare))),
        held_karp_(std::in_place, shape, graph_.neighbours->edges(),
                   travel.has_walls() ? kCorridorPace : kOpenGroundPace) {
    AllPairs pairs = all_pairs_of(travel, budget.share(kLastLookShare));
    pairs.is_dear =
        thoroughness == Thoroughness::quick ||
        (!budget.deadline && effort::is_sparse(travel.size(), travel.matrix_microseconds()));
    raise_bound(held_karp_->tune(ascent_steps(shape.nodes, thoroughness, budget), pairs,
                                 budget.share(kBoundShare)));
    if (bound_ == 0 && travel.has_walls()) raise_bound(plain_tree_weight(travel, budget));
  }

  [[nodiscard]] Cost bound() const { return bound_; }

  /// With the exact matrix, it tries for a proof.
  NodeOrder run(const std::optional<CostMatrix>& matrix) {
    if (!budget_.affords(effort::seconds_for_a_first_tour(shape_.nodes) / 4)) {
      if (auto rough = rough_route(travel_, shape_, bound_)) return std::move(*rough);
    }
    travel_.complete(graph_, held_karp_->edges(), budget_.share(0.5));
    CandidateGraph candidates = candidate_graph_of(shape_, *held_karp_, *budget_.workers);
    // Only a slope has any further use for it, and it takes much memory.
    if (!travel_.has_walls() && shape_.nodes > effort::kMostPointsForASlope) held_karp_.reset();
    TourSearch search(
        std::move(candidates), *graph_.neighbours,
        [&](const CandidateGraph& graph) { return improver(graph); }, first_tour_budget());
    try_other_starts(search);
    const TourSearch::Amount usual = usual_amount(shape_.nodes, thoroughness_);
    if (matrix || thoroughness_ == Thoroughness::quick) {
      // Where more is to follow, the search does its usual amount, unless time is short for that.
      Budget first = budget_.share(0.4);
      if (budget_.seconds_left() > effort::seconds_for_a_usual_tour(shape_.nodes))
        first.deadline.reset();
      search.improve(usual, goal(), first);
    }
    if (matrix && search.cost() > goal() && try_proof(*matrix, search)) {
      return {proved_route_, bound_};
    }
    if (thoroughness_ != Thoroughness::quick && (!matrix || budget_.deadline)) {
      search.improve(usual, goal(), budget_);
    }
    return {shape_.route_of(search.tour()), bound_};
  }

 private:
  /// A first tour may use a part of the tenth by which a time limit may be passed.
  [[nodiscard]] Budget first_tour_budget() const {
    constexpr double kOverrunShare = 0.1;
    const double wanted = effort::seconds_for_a_first_tour(shape_.nodes) / 2;
    Budget first = budget_;
    if (first.deadline) first.grace += std::min(wanted, kOverrunShare * seconds_at_first_);
    return first;
  }

  void raise_bound(Cost bound) {
    const Cost step = precision_of(travel_, shape_).granularity;
    bound_ = std::max(bound_, (bound + step - 1) / step * step);
    budget_.report({}, bound_);
  }

  /// A tour far above its bound suggests a maze or clusters, which want a start of another kind.
  void try_other_starts(TourSearch& search) {
    constexpr double kWideGap = 1.04;
    const auto is_wide = [&] {
      return static_cast<double>(search.cost()) > kWideGap * static_cast<double>(bound_);
    };
    if (!is_wide() || thoroughness_ == Thoroughness::quick) return;
    if (travel_.has_walls()) {
      search.consider(shape_.tour_of(travel_.rough_order(shape_.first, shape_.last, shape_.closed)),
                      budget_.share(0.5));
    }
    if (held_karp_ && !budget_.spent() && budget_.affords(2 * travel_.search_seconds())) {
      raise_bound(held_karp_->certify_slope(all_pairs_of(travel_, budget_)));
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
    const auto among = matrix_travel(CostMatrix::filled(count, apart), travel_);
    const NodeOrder coarse =
        order_nodes(*among, clusters.shape(), Thoroughness::quick, budget_.quiet().share(0.25));
    search.consider(shape_.tour_of(clusters.reorder(shape_.route_of(search.tour()), coarse.route)),
                    budget_.share(0.5));
  }

  bool try_proof(const CostMatrix& matrix, TourSearch& search) {
    std::optional<std::int64_t> work_limit;
    if (thoroughness_ != Thoroughness::proof && !budget_.deadline)
      work_limit = effort::kQuickProofMicroseconds;
    Proof proof = prove(matrix, shape_, precision_of(travel_, shape_), search.tour(), work_limit,
                        budget_.share(thoroughness_ == Thoroughness::proof ? 1 : 0.6));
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
    const double slack = precision_of(travel_, shape_).tolerance;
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
  Thoroughness thoroughness_;
  const Budget& budget_;
  double seconds_at_first_ = budget_.seconds_left();
  NeighbourGraph graph_;
  std::optional<HeldKarp> held_karp_;
  Cost bound_ = 0;
  std::vector<int> proved_route_;
};

}  // namespace

NodeOrder order_nodes(const Travel& travel, const TourShape& shape, Thoroughness thoroughness,
                      const Budget& budget) {
  const std::optional<CostMatrix> matrix = matrix_for_proof(travel, thoroughness, budget);
  if (shape.nodes <= effort::kFewNodes) {
    if (matrix) return order_few_nodes(*matrix, shape, precision_of(travel, shape));
    // With no time to search the map, the best order on open ground stands in, and is a bound.
    const auto at_least = [&](int a, int b) { return travel.at_least(a, b); };
    return order_few_nodes(CostMatrix::filled(shape.nodes, at_least), shape, {});
  }
  if (!matrix && !budget.affords(effort::seconds_for_a_first_tour(shape.nodes))) {
    if (auto rough = rough_route(travel, shape, plain_tree_weight(travel, budget)))
      return std::move(*rough);
  }
  if (!matrix) return NodeOrderer(travel, shape, thoroughness, budget).run(matrix);
  const std::unique_ptr<Travel> stored = matrix_travel(*matrix, travel);
  return NodeOrderer(*stored, shape, thoroughness, budget).run(matrix);
}

Cost bound_nodes(const Travel& travel, const TourShape& shape, const Budget& budget) {
  if (shape.nodes <= effort::kFewNodes)
    return order_nodes(travel, shape, Thoroughness::usual, budget).bound;
  if (!budget.affords(travel.search_seconds() + effort::seconds_for_a_first_tour(shape.nodes)))
    return 0;
  return NodeOrderer(travel, shape, Thoroughness::usual, budget).bound();
}

}  // namespace gridtour
