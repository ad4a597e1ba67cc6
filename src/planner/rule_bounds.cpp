#include "planner/rule_bounds.hpp"

#include <algorithm>
#include <cmath>

#include "order/vrp/bound/moats.hpp"
#include "planner/lone_limits.hpp"
#include "planner/methods.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

std::optional<vrp::Moats> moats_of(const Context& context, const Budget& budget) {
  const Problem& problem = context.problem();
  if (problem.has(Feature::one_way)) return moats_of(context.on_two_way(), budget);
  const Travel& travel = context.travel();
  if (travel.size() > effort::kMostNodesForATree || !budget.affords(travel.search_seconds())) {
    return std::nullopt;
  }
  auto tree = travel.spanning_tree(std::vector<Cost>(travel.size()), budget);
  return tree ? std::optional(vrp::Moats(problem, std::move(*tree))) : std::nullopt;
}

/// The most that all agents can walk together.
double most_walked(const Context& context) {
  const Job& job = context.job();
  const JobTimes times(job);
  double most = 0;
  for (const Agent& agent : job.agents) {
    const auto [from, to] = times.shift(agent);
    most +=
        std::min((to - from) * times.speed(), job.depots.empty() ? range_of(job, agent) : kNever);
  }
  return most * (1 + 1e-9) / context.to_plan_units(1);
}

/// Length is given a price, and what may be walked is paid back at that price.
double bound_on_prizes(const vrp::Moats& moats, double most_walked) {
  if (most_walked == kNever) return 0;
  // The value is concave in the price.
  const auto value = [&](double exponent) {
    return moats.bound(std::exp2(exponent)) - std::exp2(exponent) * most_walked;
  };
  double low = -40;
  double high = 40;
  for (int step = 0; step < 30; ++step) {
    const double third = (high - low) / 3;
    value(low + third) < value(high - third) ? low += third : high -= third;
  }
  return std::max(0.0, value(low)) * (1 - 1e-9);
}

double bound_on_finish(const Context& context, const Budget& budget) {
  const Job& job = context.job();
  const Problem& problem = context.problem();
  const JobTimes times(job);
  std::optional<LoneLimits> limits;
  if (!problem.has(Feature::non_metric)) limits.emplace(context);
  double finish = 0;
  double busy = context.to_plan_units(first_bound(bounds(), context, budget)) / times.speed();
  for (int task = 0; task < problem.tasks(); ++task) {
    if (problem.ties().is_delivery(task)) continue;
    const TargetRules& rules = *job.targets[problem.target(task)].rules;
    busy += times.service(rules) + (rules.to ? times.service(*rules.to) : 0);
    if (limits) finish = std::max(finish, limits->earliest_finish(task));
  }
  for (const Agent& agent : job.agents) {
    finish = std::max(finish, times.shift(agent).from);
    busy += times.shift(agent).from;
  }
  finish = std::max(finish, busy / static_cast<double>(job.agents.size()));
  return finish * times.speed() / context.to_plan_units(1);
}

}  // namespace

std::optional<Cost> unruled_bound(const Context& context, const Budget& budget) {
  const Problem& problem = context.problem();
  if (problem.is_plain()) return std::nullopt;
  std::vector<bool> is_used(problem.regions().size());
  for (const int node : problem.place_nodes()) is_used[node] = true;
  for (const int node : problem.depots()) is_used[node] = true;
  for (const CompiledAgent& agent : problem.agents()) {
    for (const int node : {agent.start, agent.end}) {
      if (node != kNone) is_used[node] = true;
    }
  }
  if (problem.tasks() > 0 && std::ranges::count(is_used, false) == 0) {
    return first_bound(bounds(), context.with(problem.without_rules()), budget);
  }
  const std::optional<vrp::Moats> moats = moats_of(context, budget);
  const double agents =
      problem.objective() == Objective::longest ? static_cast<double>(problem.agents().size()) : 1;
  return moats ? static_cast<Cost>(moats->bound(1) / agents * (1 - 1e-9)) : 0;
}

double exact_bound(const Context& context, const Budget& budget) {
  const Objective objective = context.problem().objective();
  if (objective == Objective::finish) return bound_on_finish(context, budget);
  const std::optional<vrp::Moats> moats = moats_of(context, budget);
  if (!moats) return 0;
  return objective == Objective::prize ? bound_on_prizes(*moats, most_walked(context))
                                       : moats->bound(1);
}

}  // namespace gridtour
