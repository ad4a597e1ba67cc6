#include "planner/simple_bound.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "order/vrp/bound/trip_bound.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

std::vector<Cost> costs_to(const Travel& travel, std::vector<int> sources) {
  std::erase(sources, kNone);
  std::ranges::sort(sources);
  sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
  std::vector<Cost> costs;
  if (sources.empty()) return costs;
  for (const Neighbour& nearest : travel.nearest_to(sources)) costs.push_back(nearest.cost);
  return costs;
}

/// A lone agent's route joins all tasks, so it is no shorter than the lightest tree in which each
/// task's places count as one node, and so do the depots.
Cost tree_of_tasks(const Problem& problem, std::vector<Edge> tree) {
  DisjointSets sets(static_cast<int>(problem.regions().size()));
  for (int task = 0; task < problem.tasks(); ++task) {
    for (const int node : problem.places(task)) sets.join(node, problem.places(task).front());
  }
  // A depot that need not be visited is hung on a task, where it adds nothing.
  const bool carries = std::ranges::any_of(problem.loads(), [](Load load) { return load > 0; });
  for (const int depot : problem.depots()) {
    sets.join(depot, carries ? problem.depots().front() : problem.place_nodes().front());
  }
  std::ranges::sort(tree, {}, &Edge::cost);
  Cost weight = 0;
  for (const Edge& edge : tree) weight += sets.join(edge.a, edge.b) ? edge.cost : 0;
  return weight;
}

}  // namespace

std::optional<Cost> simple_bound(const Context& context, const Budget& budget) {
  const Problem& problem = context.problem();
  const Travel& travel = context.travel();
  const Cost slack = travel.properties().triangle_slack;
  if (!budget.affords(travel.search_seconds())) return 0;
  std::vector<int> starts;
  std::vector<int> ends;
  for (const CompiledAgent& agent : problem.agents()) {
    starts.push_back(agent.start);
    ends.push_back(agent.end);
  }
  std::vector<Edge> tree;
  if (travel.size() <= effort::kMostNodesForATree) {
    tree = travel.spanning_tree(std::vector<Cost>(travel.size()), budget).value_or(tree);
  }

  Cost bound = 0;
  if (slack != kUnreachable && budget.affords(2 * travel.search_seconds())) {
    // Rounding down costs up to a unit on each leg of a detour.
    TripBoundInput input{costs_to(travel, problem.depots()), costs_to(travel, starts),
                         costs_to(travel, ends), 0, slack + (travel.units().exact ? 0 : 1)};
    if (!problem.has(Feature::choices) && std::ssize(tree) == travel.size() - 1) {
      for (const Edge& edge : tree) input.tree += edge.cost;
    }
    bound = trip_bound(problem, input);
  }
  if (problem.agents().size() == 1 && problem.tasks() > 0) {
    bound = std::max(bound, tree_of_tasks(problem, std::move(tree)));
  }
  return bound;
}

}  // namespace gridtour
