#include "planner/load_bound.hpp"

#include <algorithm>

#include "order/vrp/bound/flow_bound.hpp"
#include "planner/simple_bound.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

/// Pairs of tasks at one node, and at near nodes.
std::vector<Edge> near_tasks(const Problem& problem, const NeighbourLists& neighbours) {
  std::vector<int> task_at(neighbours.size(), kNone);
  std::vector<Edge> pairs;
  for (int task = 0; task < problem.tasks(); ++task) {
    const int node = problem.place_nodes()[task];
    if (task_at[node] != kNone) pairs.push_back({task, task_at[node], 0});
    task_at[node] = task;
  }
  for (int task = 0; task < problem.tasks(); ++task) {
    for (const auto& [node, cost] : neighbours[problem.place_nodes()[task]]) {
      if (task_at[node] > task) pairs.push_back({task, task_at[node], cost});
    }
  }
  return pairs;
}

}  // namespace

std::optional<Cost> load_bound(const Context& context, const Budget& budget) {
  constexpr int kNearest = 8;
  const Problem& problem = context.problem();
  const Travel& travel = context.travel();
  const auto& agents = problem.agents();
  const Load capacity = std::ranges::max(agents, {}, &CompiledAgent::capacity).capacity;
  if (!problem.has(Feature::load) || capacity == kUnlimited || problem.tasks() < 2 ||
      std::ranges::count(problem.loads(), 0) > 0 ||
      std::ranges::count(problem.regions(), agents.front().region) < travel.size()) {
    return std::nullopt;
  }
  const effort::Ascent ascent =
      effort::flow_ascent(problem.tasks(), travel.has_walls() ? travel.matrix_microseconds() : 0,
                          budget.deadline ? std::optional(budget.seconds_left()) : std::nullopt);
  if (ascent.looks == 0) return std::nullopt;

  // A first trip is taken to begin at a depot, which adds no more than the way from there.
  const std::vector<Neighbour> depots = travel.nearest_to(problem.depots());
  Cost head_starts = 0;
  for (const CompiledAgent& agent : agents) {
    if (depots[agent.start].node == agent.start) continue;
    if (problem.has(Feature::non_metric)) return std::nullopt;
    head_starts += depots[agent.start].cost + 1;
  }
  std::optional<CostMatrix> matrix;
  if (travel.has_walls() && !(matrix = travel.matrix(budget))) return std::nullopt;

  const std::vector<int>& nodes = problem.place_nodes();
  FlowBoundInput input{
      .near = near_tasks(problem, *travel.neighbour_graph({kNearest}, budget).neighbours),
      .distance =
          [&](int a, int b) {
            return matrix ? (*matrix)(nodes[a], nodes[b]) : travel.at_least(nodes[a], nodes[b]);
          },
      .steps = ascent.steps,
      .looks = ascent.looks};
  for (int task = 0; task < problem.tasks(); ++task) {
    input.shares.push_back(static_cast<double>(problem.loads()[task]) /
                           static_cast<double>(capacity));
    input.to_depot.push_back(depots[nodes[task]].cost);
  }
  const Cost simple = simple_bound(context, budget).value_or(0);
  const Cost total = flow_bound(input, budget) - head_starts;
  return std::max(simple,
                  problem.objective() == Objective::total ? total : total / std::ssize(agents));
}

}  // namespace gridtour
