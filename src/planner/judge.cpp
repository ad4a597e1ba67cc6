#include "planner/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace gridtour {

double value_of(const Job& job, std::span<const Route> routes) {
  const JobTimes times(job);
  double value = 0;
  for (std::size_t agent = 0; agent < routes.size(); ++agent) {
    const Route& route = routes[agent];
    if (job.objective == Objective::longest) {
      value = std::max(value, route.cost);
    } else if (job.objective == Objective::finish) {
      value = std::max(value, times.shift(job.agents[agent]).from + route.seconds);
    } else if (job.objective != Objective::prize) {
      value += route.cost;
    }
  }
  return value;
}

double lost_prizes(const Context& context, std::span<const Itinerary> itineraries) {
  const Problem& problem = context.problem();
  if (!problem.has(Feature::optional_tasks)) return 0;
  double sum = 0;
  for (const int task : left_out_by(problem, itineraries)) {
    sum += prize_of(context.job(), context.job().targets[problem.target(task)]).value_or(0);
  }
  return sum;
}

void judge(const Context& context, const Solution& solution, Plan& plan) {
  constexpr double kTolerance = 1e-6;
  constexpr double kRoundingNoise = 1e-9;
  constexpr double kLastDigits = 1e-13;
  const Job& job = context.job();
  const Units units = context.travel().units();
  double walked = value_of(job, plan.routes);  // The part that rounded distances bear on.
  const double cost = walked + lost_prizes(context, solution.itineraries);
  const bool is_in_units = job.objective != Objective::finish &&
                           job.objective != Objective::prize &&
                           !context.problem().has(Feature::optional_tasks);
  const Cost bound =
      (solution.bound + units.granularity - 1) / units.granularity * units.granularity;
  double lower = is_in_units ? context.to_plan_units(bound)
                             : solution.exact_bound.value_or(0) * context.to_plan_units(1);
  if (is_in_units) walked = lower;
  if (job.objective == Objective::finish) {
    lower /= job.speed.value_or(1);
    walked = std::ranges::max(plan.routes, {}, &Route::seconds).seconds;
  }
  const double gap = cost - lower;
  if (lower < 0 || gap < -kRoundingNoise * cost) {
    throw std::logic_error(
        fmt::format("the bound {} does not suit a plan of cost {}", lower, cost));
  }
  const double noise = is_in_units ? 0 : 10 * kLastDigits * cost;
  const bool proved = units.exact && is_in_units
                          ? gap <= context.to_plan_units(units.granularity) / 2
                          : gap <= noise + (units.exact || units.whole ? 0 : kTolerance * walked);
  plan.cost = cost;
  plan.status = proved ? Status::optimal : Status::feasible;
  plan.lower_bound = proved && (units.exact || gap <= noise + kLastDigits * cost) ? cost : lower;
}

void add_lost_prizes(const Job& job, std::span<const Unserved> unserved, Plan& plan) {
  double sum = 0;
  for (const Unserved& entry : unserved)
    sum += prize_of(job, job.targets[entry.target]).value_or(0);
  if (plan.cost) *plan.cost += sum;
  if (plan.lower_bound) *plan.lower_bound += sum;
  if (!plan.baselines) return;
  plan.baselines->given += sum;
  plan.baselines->nearest += sum;
}

}  // namespace gridtour
