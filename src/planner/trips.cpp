// Depots, several agents, or a choice of places: the exact programme if it is in reach, and
// otherwise the trip search.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "order/places.hpp"
#include "order/vrp/exact/exact_trips.hpp"
#include "order/vrp/search/trip_search.hpp"
#include "order/vrp/twins.hpp"
#include "planner/methods.hpp"
#include "travel/grid/grid_travel.hpp"

namespace gridtour {
namespace {

std::optional<Solution> try_exact(Context& context, Effort effort, const Budget& budget) {
  constexpr int kPromisedTasks = 8;
  constexpr std::size_t kPromisedAgents = 3;
  constexpr double kUsualMicroseconds = 50'000;
  const Problem& problem = context.problem();
  const double microseconds = exact_trips_microseconds(problem);
  if (!std::isfinite(microseconds) || context.travel().size() > kMostNodesProved) {
    if (effort == Effort::proof) {
      context.warn(
          "with a depot, several agents or a choice of places, exact reaches about 20 "
          "targets, so this job was planned as by auto");
    }
    return std::nullopt;
  }
  const bool is_promised =
      problem.tasks() <= kPromisedTasks && problem.agents.size() <= kPromisedAgents;
  const double affordable = std::max(kUsualMicroseconds, 0.3e6 * budget.seconds_left());
  const double in_all = microseconds + context.travel().matrix_microseconds();
  // The search's own distances cost as much as the matrix of a few dozen nodes.
  constexpr int kFewPlaces = 32;
  const bool has_few_nodes = context.travel().size() <= kFewPlaces;
  if (effort != Effort::proof && !is_promised &&
      (has_few_nodes ? microseconds : in_all) > affordable) {
    return std::nullopt;
  }
  Budget part = budget.share(0.8);
  if (is_promised && (has_few_nodes || in_all < kUsualMicroseconds)) {
    if (!budget.affords(1e-6 * in_all / budget.workers->count())) return std::nullopt;
    part.deadline.reset();
  }
  const std::optional<CostMatrix> matrix = context.travel().matrix(part);
  return matrix ? exact_trips(problem, *matrix, part) : std::nullopt;
}

NeighbourGraph graph_for_trips(const Context& context, const Budget& budget) {
  constexpr int kLeastNeighbours = 20;
  constexpr int kMostNeighbours = 100;
  constexpr double kUsualMicroseconds = 400'000;
  const Problem& problem = context.problem();
  const Travel& travel = context.travel();
  NeighbourRequest request{kLeastNeighbours, problem.depots};
  for (const CompiledAgent& agent : problem.agents) {
    for (const int node : {agent.start, agent.end}) {
      if (node != kNone) request.hubs.push_back(node);
    }
  }
  // Trips have longer legs than tours, so on a map it pays to know more of them exactly.
  if (context.compiled().map && travel.size() <= kMostStoredStops) {
    const double affordable = budget.deadline ? 0.08e6 * budget.seconds_left() : kUsualMicroseconds;
    const double share = affordable / (1 + travel.matrix_microseconds());
    request.nearest = static_cast<int>(
        std::clamp<double>(share * travel.size(), kLeastNeighbours, kMostNeighbours));
  }
  constexpr double kSecondsForEachNode = 8e-6;  // Of the neighbours, and of a first plan from them.
  if (!budget.affords(kSecondsForEachNode * travel.size())) request.nearest = 0;
  NeighbourGraph graph = travel.neighbour_graph(request, budget.share(0.35));
  travel.complete(graph, {}, budget.share(0.5));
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
    Itinerary itinerary = plan_tour(context, places, Effort::quick, budget).itineraries.front();
    Cutoff cutoff(budget, 0);
    const Cost cost = choose_places(problem, problem.agents.front(), itinerary, distance, cutoff);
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
  const NodeOrder order = order_nodes(*context.travel_among(nodes), shape, Effort::quick, budget);
  std::vector<int> turns(nodes.size());
  for (int turn = 0; turn < shape.nodes; ++turn) turns[order.route[turn]] = turn;
  std::ranges::sort(route.begin() + 1, route.end() - 1, {},
                    [&](int node) { return turns[number_of(node)]; });
}

Solution plan_distinct_tasks(Context& context, Effort effort, const Budget& budget) {
  if (std::optional<Solution> best = try_exact(context, effort, budget)) return std::move(*best);

  const Cost bound = simple_bound(context, budget.share(0.25));
  budget.report({}, bound);
  NeighbourGraph graph = graph_for_trips(context, budget);
  const Budget quiet = budget.quiet();
  TripSearchInput input{context.problem(), *graph.neighbours};
  if (is_one_trip(context) && budget.affords(context.travel().search_seconds()))
    input.first = {first_itinerary(context, graph, quiet.share(0.4))};
  input.polish = [&](std::vector<int>& route) { polish(context, route, quiet); };
  const auto search = [&](const auto& distances) { return search_trips(input, distances, budget); };
  return {std::visit(search, graph.distances), bound};
}

}  // namespace

Solution plan_trips(Context& context, Effort effort, const Budget& budget) {
  if (context.travel().units().triangle_slack > 0)
    return plan_distinct_tasks(context, effort, budget);
  Problem whole = context.problem();
  const Twins twins(context.problem_to_change());
  Solution solution = plan_distinct_tasks(context, effort, budget);
  twins.restore(solution.itineraries);
  context.problem_to_change() = std::move(whole);
  return solution;
}

}  // namespace gridtour
