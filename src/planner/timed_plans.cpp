#include "planner/timed_plans.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "job/ticks.hpp"
#include "planner/avoid.hpp"
#include "planner/greedy.hpp"
#include "planner/judge.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

/// A greedy plan in which only these tasks are served, by all agents or by one. It has no routes if
/// there is none.
Itineraries greedy_rival(const Context& context, Strategy strategy, std::span<const int> tasks,
                         int agent, const Budget& budget) {
  const Problem& problem = context.problem();
  std::vector<CompiledAgent> agents = problem.agents();
  if (agent != kNone) agents = {agents[agent]};
  const auto suits = [&](int task) {
    const auto is_near = [&](int node) { return problem.regions()[node] == agents.front().region; };
    return problem.loads()[task] <= agents.front().capacity &&
           std::ranges::all_of(problem.places(task), is_near);
  };
  if (agent != kNone && !std::ranges::all_of(tasks, suits)) return {};
  Cutoff cutoff = greedy_cutoff(context, budget);
  Itineraries plan = walk_greedily(context.with(problem.restrict(tasks, agents)), strategy, cutoff);
  for (Itinerary& visits : plan) {
    for (Visit& visit : visits) visit.task = visit.task == kNone ? kNone : tasks[visit.task];
  }
  if (agent == kNone || plan.empty()) return plan;
  plan.resize(problem.agents().size());
  std::swap(plan.front(), plan[agent]);
  return plan;
}

/// The solution's itineraries may jam, or wait long, where simpler ones do not.
TimedRoutes best_timed(const Context& context, Solution& solution, const Budget& budget) {
  constexpr int kMostLoneAgents = 8;
  const Problem& problem = context.problem();
  const bool has_rivals = problem.tasks() > 0 && problem.features().within(kGreedyFeatures);
  const bool is_small = has_rivals && problem.tasks() <= effort::kMostTasksForRivals &&
                        problem.objective() != Objective::agents;
  TimedRoutes best =
      avoid_each_other(context, solution.itineraries, true, budget.share(is_small ? 0.6 : 1));
  const auto score_of = [&](const Itineraries& plan) {
    return evaluate(problem, plan, [](int /*from*/, int /*to*/) { return 0; });
  };
  const auto value = [&](const TimedRoutes& timed, const Itineraries& plan) {
    return timed.routes.empty()
               ? kNever
               : value_of(context.job(), timed.routes) + lost_prizes(context, plan);
  };
  const int unserved = score_of(solution.itineraries).score.unserved;
  const auto offer = [&](Strategy strategy, std::span<const int> tasks, int agent) {
    if (!has_rivals || (!best.routes.empty() && (!is_small || agent != kNone || budget.spent())))
      return;
    Itineraries plan = greedy_rival(context, strategy, tasks, agent, budget.share(0.2));
    const Evaluation evaluation = score_of(plan);
    if (!evaluation.fault.empty() || evaluation.score.unserved != unserved) return;
    TimedRoutes timed = avoid_each_other(context, plan, true, budget.share(0.4));
    if (value(timed, plan) >= value(best, solution.itineraries)) return;
    best = std::move(timed);
    // The bound is among plans with the fewest agents.
    if (problem.objective() == Objective::agents) solution = {{}, 0, solution.most_served};
    solution.itineraries = std::move(plan);
  };
  std::vector<int> all(problem.tasks());
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> required = all;
  std::erase_if(required, [&](int task) {
    return !problem.is_required(problem.ties().is_delivery(task) ? problem.ties().partner(task)
                                                                 : task);
  });
  offer(Strategy::nearest, all, kNone);
  offer(Strategy::given, all, kNone);
  if (required.size() < all.size()) offer(Strategy::nearest, required, kNone);
  for (int agent = 0; agent < std::min<int>(kMostLoneAgents, std::ssize(problem.agents()));
       ++agent) {
    offer(Strategy::nearest, required, agent);
  }
  return best;
}

}  // namespace

bool time_the_steps(const Context& context, const Settings& settings, const Budget& budget,
                    Solution& solution, Plan& plan) {
  constexpr std::size_t kMostNamed = 20;
  TimedRoutes timed = is_greedy(settings.strategy)
                          ? avoid_each_other(context, solution.itineraries, false, budget.quiet())
                          : best_timed(context, solution, budget.quiet());
  const bool has_tasks = context.problem().tasks() > 0;
  if (timed.routes.empty()) {
    plan.status = timed.is_hopeless && !has_tasks ? Status::infeasible : Status::unknown;
    plan.baselines.reset();
    plan.unserved.clear();
    if (!timed.is_hopeless && budget.spent()) {
      context.warn("time ran out before every agent had found a way past the others");
    }
    const auto named = std::span(timed.jammed).first(std::min(timed.jammed.size(), kMostNamed));
    context.warn(
        fmt::format("{} for {} {}{} to get past the others",
                    plan.status == Status::infeasible ? "there is no way" : "no way was found",
                    named.size() == 1 ? "agent" : "agents", fmt::join(named, ", "),
                    named.size() < timed.jammed.size() ? " and more" : ""));
    return false;
  }
  plan.routes = std::move(timed.routes);
  if (settings.costs_only) {
    for (Route& route : plan.routes) route = {.cost = route.cost, .seconds = route.seconds};
  }
  if (has_tasks || context.job().objective == Objective::prize) return true;
  const double per_tick = context.travel().units().per_length;
  solution.bound = timed.unhindered * static_cast<Cost>(per_tick);
  const Ticks ticks(context.job());
  solution.exact_bound = context.job().objective == Objective::finish
                             ? ticks.clock(timed.unhindered) / ticks.seconds(1) * per_tick
                             : static_cast<double>(solution.bound);
  return true;
}

}  // namespace gridtour
