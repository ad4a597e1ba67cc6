#include "planner/methods.hpp"

#include <gridtour/error.hpp>

#include <array>

#include "order/greedy/single_loads.hpp"
#include "order/vrp/twins.hpp"
#include "planner/batch_setting.hpp"
#include "planner/batches.hpp"
#include "planner/greedy.hpp"
#include "planner/load_bound.hpp"
#include "planner/rule_bounds.hpp"
#include "planner/set_tours.hpp"
#include "planner/simple_bound.hpp"
#include "planner/tours.hpp"
#include "planner/trips.hpp"

namespace gridtour {
namespace {

std::optional<Solution> plan_single_loads(const Attempt& attempt) {
  const Problem& problem = attempt.context.problem();
  if (!has_single_loads(problem.agents(), problem.depots(), problem.loads())) return std::nullopt;
  const Travel& travel = attempt.context.travel();
  return carry_singly(problem, travel.nearest_from(problem.depots()),
                      travel.nearest_from({&problem.agents().front().start, 1}));
}

std::optional<Solution> plan_without_twins(const Attempt& attempt) {
  const Problem& problem = attempt.context.problem();
  const Twins twins(problem);
  if (std::ssize(twins.kept()) == problem.tasks()) return std::nullopt;
  const Context smaller = attempt.context.with(problem.restrict(twins.kept(), problem.agents()));
  Solution solution =
      first_solution(methods_for(attempt.strategy), {smaller, attempt.strategy, attempt.budget});
  twins.restore(solution.itineraries);
  solution.most_served.reset();
  return solution;
}

std::optional<Cost> two_way_bound(const Context& context, const Budget& budget) {
  if (!context.problem().has(Feature::one_way)) return std::nullopt;
  return first_bound(bounds(), context.on_two_way(), budget);
}

using enum Feature;

constexpr std::array kOptimisingMethods{
    Method{"single loads", {load, choices, non_metric}, plan_single_loads},
    Method{"tour", {load, non_metric, one_way}, plan_as_tour},
    Method{"twins", {several_agents, load, choices, one_way}, plan_without_twins},
    Method{"chain", {one_way, dead_ends}, plan_along_a_chain},
    Method{"subsets",
           {several_agents, load, choices, non_metric, one_way, dead_ends},
           plan_by_subsets},
    Method{"set tour", {load, choices, non_metric}, plan_as_set_tour},
    Method{"labelling", kPlainFeatures | kRuleFeatures, plan_by_labelling},
    Method{"batches", kBatchFeatures, plan_in_batches},
    Method{"route search", Features::all(), plan_by_search},
};

constexpr std::array kGreedyMethods{Method{"greedy", kGreedyFeatures, plan_greedily}};

constexpr std::array kBounds{
    Bound{"Held-Karp", {load, non_metric}, tour_bound},
    Bound{"flow", {several_agents, load, non_metric}, load_bound},
    Bound{"radial or tree", {several_agents, load, choices, non_metric}, simple_bound},
    Bound{
        "two-way", {several_agents, load, choices, non_metric, one_way, dead_ends}, two_way_bound},
    Bound{
        "unruled",
        kPlainFeatures | Features{times, pairs, precedence, ranks, range, orders, other_objective},
        unruled_bound},
};

}  // namespace

std::span<const Method> methods_for(Strategy strategy) {
  if (is_greedy(strategy)) return kGreedyMethods;
  return kOptimisingMethods;
}

std::span<const Bound> bounds() { return kBounds; }

Solution first_solution(std::span<const Method> methods, const Attempt& attempt) {
  for (const Method& method : methods) {
    if (!attempt.context.problem().features().within(method.handles)) continue;
    if (std::optional<Solution> solution = method.plan(attempt)) return std::move(*solution);
  }
  throw InputError("this strategy cannot keep the job's rules; `strategy=auto` can");
}

Cost first_bound(std::span<const Bound> bounds, const Context& context, const Budget& budget) {
  for (const Bound& bound : bounds) {
    if (!context.problem().features().within(bound.holds_under)) continue;
    if (const std::optional<Cost> value = bound.find(context, budget)) return *value;
  }
  return 0;
}

Solution bound_alone(const Context& context, const Budget& budget) {
  const Problem& problem = context.problem();
  if (!problem.has(optional_tasks) && problem.objective() != Objective::finish) {
    return {{},
            problem.objective() == Objective::prize ? 0 : first_bound(bounds(), context, budget)};
  }
  const bool is_known = problem.features().within(kPlainFeatures | kRuleFeatures);
  return {.itineraries = {}, .exact_bound = is_known ? exact_bound(context, budget) : 0};
}

}  // namespace gridtour
