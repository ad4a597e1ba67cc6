#include "planner/trips.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "order/dead_ends/chains.hpp"
#include "order/places.hpp"
#include "order/vrp/exact/exact_rules.hpp"
#include "order/vrp/exact/exact_trips.hpp"
#include "order/vrp/search/route_search.hpp"
#include "planner/greedy.hpp"
#include "planner/order_one_way.hpp"
#include "planner/tours.hpp"
#include "problem/effort.hpp"
#include "travel/matrix/matrix_travel.hpp"

namespace gridtour {
namespace {

/// Under these, a lone agent's best tour through some choice of places is a fair first plan.
constexpr Features kFirstTourFeatures{Feature::load, Feature::choices, Feature::non_metric,
                                      Feature::one_way};
/// Under these, the tour search may reorder a trip.
constexpr Features kPolishFeatures{
    Feature::several_agents, Feature::load,    Feature::choices,
    Feature::non_metric,     Feature::one_way, Feature::optional_tasks,
    Feature::range,          Feature::orders,  Feature::other_objective};

/// A lone agent that carries few pairs at a time has little room for insertions, so nearest-first
/// gives it a better first plan.
bool is_tightly_laden(const Problem& problem) {
  return problem.has(Feature::pairs) && !problem.rules().empty() &&
         problem.features().within(
             {Feature::pairs, Feature::choices, Feature::non_metric, Feature::one_way});
}

NeighbourGraph graph_for_trips(const Context& context, const Budget& budget) {
  constexpr int kLeastNeighbours = 20;
  constexpr int kMostNeighbours = 100;
  const Problem& problem = context.problem();
  const Travel& travel = context.travel();
  NeighbourRequest request{kLeastNeighbours, problem.depots()};
  for (const CompiledAgent& agent : problem.agents()) {
    for (const int node : {agent.start, agent.end}) {
      if (node != kNone) request.hubs.push_back(node);
    }
  }
  if (context.compiled().map && travel.size() <= effort::kMostStoredStops) {
    const double affordable = budget.deadline
                                  ? effort::neighbour_microseconds_within(budget.seconds_left())
                                  : effort::kUsualNeighbourMicroseconds;
    const double share = affordable / (1 + travel.matrix_microseconds());
    request.nearest = static_cast<int>(
        std::clamp<double>(share * travel.size(), kLeastNeighbours, kMostNeighbours));
  }
  if (!problem.windows().empty()) {
    request.nearest = std::max(request.nearest, effort::neighbours_for_windows(travel.size()) /
                                                    (context.job().matrix ? 2 : 1));
  }
  if (!budget.affords(effort::seconds_for_first_routes(travel.size()))) request.nearest = 0;
  NeighbourGraph graph = travel.neighbour_graph(request, budget.share(0.35));
  travel.complete(graph, {}, budget.share(0.5));
  // Rules call for far more distances than load does.
  if (!problem.is_plain() && !std::holds_alternative<CostMatrix>(graph.distances) &&
      effort::affords_matrix_under_rules(travel.size(), travel.matrix_microseconds(),
                                         budget.seconds_left())) {
    if (auto matrix = travel.matrix(budget.share(0.3))) graph.distances = std::move(*matrix);
  }
  if (auto* sparse = std::get_if<GraphDistances>(&graph.distances); sparse && !problem.is_plain()) {
    sparse->add_labels(budget.share(0.6));
  }
  return graph;
}

/// Alternates between the best order for the places, and the best places for the order.
Itinerary first_itinerary(const Context& context, NeighbourGraph& graph, const Budget& budget) {
  constexpr int kRounds = 3;
  const Problem& problem = context.problem();
  std::vector<int> places(problem.tasks());
  for (int task = 0; task < problem.tasks(); ++task) places[task] = problem.places(task).front();
  const auto distance = [&](int a, int b) {
    return std::visit([&](auto& distances) { return distances(a, b); }, graph.distances);
  };
  Itinerary best;
  Cost least = kUnreachable;
  for (int round = 0; round < kRounds && (round == 0 || !budget.spent()); ++round) {
    Itinerary itinerary =
        plan_tour(context, places, Thoroughness::quick, budget).itineraries.front();
    Cutoff cutoff(budget, 0);
    const Cost cost = choose_places(problem, problem.agents().front(), itinerary, distance, cutoff);
    if (round > 0 && cost >= least) break;
    for (const Visit& visit : itinerary) {
      if (visit.task != kNone) places[visit.task] = visit.node;
    }
    best = std::move(itinerary);
    least = cost;
  }
  return best;
}

/// Reorders the nodes between the first and the last, which may repeat.
void polish(const Context& context, std::vector<int>& route, const Budget& budget) {
  std::vector<int> nodes = route;
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  const auto number_of = [&](int node) {
    return static_cast<int>(std::ranges::lower_bound(nodes, node) - nodes.begin());
  };
  TourShape shape{static_cast<int>(nodes.size()), route.front() == route.back(),
                  number_of(route.front())};
  if (!shape.closed) shape.last = number_of(route.back());
  const NodeOrder order =
      order_route(*context.travel_among(nodes), shape, Thoroughness::quick, budget);
  std::vector<int> turns(nodes.size());
  for (int turn = 0; turn < shape.nodes; ++turn) turns[order.route[turn]] = turn;
  std::ranges::sort(route.begin() + 1, route.end() - 1, {},
                    [&](int node) { return turns[number_of(node)]; });
}

}  // namespace

std::optional<Solution> plan_by_subsets(const Attempt& attempt) {
  const auto& [context, strategy, budget] = attempt;
  const Problem& problem = context.problem();
  const Travel& travel = context.travel();
  const double microseconds = exact_trips_microseconds(problem);
  if (!std::isfinite(microseconds) || travel.size() > effort::kMostNodesProved) {
    if (strategy == Strategy::exact) {
      context.warn(
          "with a depot, several agents or a choice of places, exact reaches about 20 "
          "targets, so this job was planned as by auto");
    }
    return std::nullopt;
  }
  const bool is_promised = problem.tasks() <= effort::kPromisedTasks &&
                           std::ssize(problem.agents()) <= effort::kPromisedAgents;
  const double in_all = microseconds + travel.matrix_microseconds();
  const bool has_few_nodes = travel.size() <= effort::kNodesOfAFreeMatrix;
  if (strategy != Strategy::exact && !is_promised &&
      (has_few_nodes ? microseconds : in_all) >
          effort::affordable_subset_microseconds(budget.seconds_left())) {
    return std::nullopt;
  }
  Budget part = budget.share(0.8);
  if (is_promised && (has_few_nodes || in_all < effort::kUsualProofMicroseconds)) {
    if (!budget.affords(1e-6 * in_all / budget.workers->count())) return std::nullopt;
    part.deadline.reset();
  }
  const std::optional<CostMatrix> matrix = travel.matrix(part);
  return matrix ? exact_trips(problem, *matrix, part) : std::nullopt;
}

std::optional<Solution> plan_by_labelling(const Attempt& attempt) {
  const auto& [context, strategy, budget] = attempt;
  const Problem& problem = context.problem();
  const Travel& travel = context.travel();
  if (problem.is_plain()) return std::nullopt;
  const bool is_promised = problem.tasks() <= effort::kPromisedRuledTasks &&
                           std::ssize(problem.agents()) <= effort::kPromisedRuledAgents;
  const bool insists = is_promised || strategy == Strategy::exact;
  const double work =
      insists ? effort::kMostLabellingWork : effort::usual_labelling_work(budget.seconds_left());
  std::optional<Solution> solution;
  if (problem.tasks() <= effort::kMostLabelledTasks &&
      travel.size() <= effort::kMostLabelledNodes &&
      effort::is_worth_labelling(problem.tasks(), work)) {
    Budget part = budget.share(insists ? 0.8 : 0.4);
    if (is_promised && travel.size() <= effort::kNodesOfAFreeMatrix &&
        budget.affords(1e-6 * travel.matrix_microseconds())) {
      part.deadline.reset();
    }
    if (const auto matrix = travel.matrix(part)) {
      solution = vrp::exact_under_rules(problem, *matrix, work, part);
    }
  }
  if (!solution && strategy == Strategy::exact && !budget.interrupted()) {
    context.warn("under rules, exact reaches about 15 targets, so this job was planned as by auto");
  }
  return solution;
}

Itineraries improve_by_search(const Context& context, Itineraries first, const CostMatrix* matrix,
                              const Budget& budget) {
  const Problem& problem = context.problem();
  NeighbourGraph graph =
      matrix == nullptr ? graph_for_trips(context, budget)
                        : matrix_travel(*matrix, context.travel())->neighbour_graph({}, budget);
  const Budget quiet = budget.quiet();
  RouteSearchInput input{problem, *graph.neighbours, std::move(first)};
  if (problem.has(Feature::one_way) && problem.has(Feature::load)) {
    input.nearest_depots = context.travel().nearest_to(problem.depots());
  }
  const bool has_many_places = std::ssize(problem.place_nodes()) >
                               std::int64_t{effort::kMostPlacesForAFirstTour} * problem.tasks();
  if (problem.has(Feature::dead_ends)) {
    const auto measure = [&](int from, int to) {
      return std::visit([&](auto& distances) { return distances(from, to); }, graph.distances);
    };
    if (problem.is_plain()) input.first = stake_out_chains(problem, input.nearest_depots, measure);
  } else if (has_many_places && problem.is_plain()) {
    Cutoff cutoff = greedy_cutoff(context, quiet.share(0.4));
    input.first = walk_greedily(context, Strategy::nearest, cutoff);
  } else if (is_tightly_laden(problem) && context.travel().search_seconds() < 1e-4) {
    Cutoff cutoff = greedy_cutoff(context, quiet.share(0.3));
    input.first = walk_greedily(context, Strategy::nearest, cutoff);
  } else if (problem.features().within(kFirstTourFeatures) && is_one_trip(problem) &&
             budget.affords(context.travel().search_seconds())) {
    input.first = {first_itinerary(context, graph, quiet.share(0.4))};
  }
  if (problem.features().within(kPolishFeatures)) {
    input.polish = [&](std::vector<int>& route) { polish(context, route, quiet); };
  }
  const auto search = [&](const auto& distances) {
    return search_routes(input, distances, budget);
  };
  return std::visit(search, graph.distances);
}

std::optional<Solution> plan_by_search(const Attempt& attempt) {
  const auto& [context, strategy, budget] = attempt;
  Solution solution =
      bound_alone(context, budget.share(context.problem().is_plain() ? 0.25 : 0.05));
  if (!solution.exact_bound) budget.report({}, solution.bound);
  solution.itineraries =
      improve_by_search(context, {}, nullptr, solution.exact_bound ? budget.quiet() : budget);
  return solution;
}

}  // namespace gridtour
