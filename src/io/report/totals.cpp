#include "io/report/totals.hpp"

#include <algorithm>

#include "io/text/pauses.hpp"
#include "job/precedence.hpp"
#include "job/stops.hpp"

namespace gridtour::io {
namespace {

/// Under `avoid` an agent also waits between its stops.
void add_pauses(const Stays& stays, const Ticks& ticks, const Plan& plan, const Route& route,
                Tally& tally) {
  std::int64_t worked = 0;
  std::int64_t waited = 0;
  for (const Pause& pause : pauses_of(stays, route))
    (pause.is_work ? worked : waited) += pause.ticks();
  tally.ticks_waited += waited;
  if (waited > 0) ++tally.waiting_agents;
  if (!plan.timed || route.path.empty()) return;
  // The route's seconds leave out the wait for its shift.
  const std::int64_t steps = std::ssize(route.path) - 1 - worked - waited;
  tally.working += ticks.seconds(worked);
  tally.waiting += std::max(0.0, route.seconds - ticks.seconds(steps + worked));
}

}  // namespace

void Tally::add(const Job& job, const Stays& stays, const Plan& plan, const Route& route) {
  const std::size_t targets_before = targets;
  int totes = 0;
  walked += route.cost;
  if (route.length) length = length.value_or(0) + *route.length;
  seconds += plan.timed ? route.seconds : plan.speed ? route.cost / *plan.speed : 0;
  if (const auto& ticks = stays.ticks()) add_pauses(stays, *ticks, plan, route, *this);
  for (const Stop& stop : route.stops) {
    heaviest = std::max(heaviest, stop.load);
    if (plan.timed && !job.avoid) {
      const double wait = stays.seconds_waited(stop);
      waiting += wait;
      working += stop.leaves - stop.seconds - wait;
    }
    if (stop.kind == StopKind::delivery) ++deliveries;
    if (stop.kind == StopKind::depot) {
      ++trips;
      totes = 0;
    }
    if (stop.kind != StopKind::target) continue;
    ++targets;
    if (const Target* target = target_at(job, stop))
      prizes_won += prize_of(job, *target).value_or(0);
    if (stop.tote > totes) {
      ++orders;
      totes = stop.tote;
    }
  }
  if (targets > targets_before) ++busy_agents;
}

void Tally::add(const Job& job, const Plan& plan) {
  const Stays stays(job);
  for (const Route& route : plan.routes) add(job, stays, plan, route);
  for (const Unserved& entry : plan.unserved) {
    if (entry.reason == Reason::skipped) ++skipped;
    if (entry.target < 0 || entry.target >= std::ssize(job.targets)) continue;
    prizes_left += prize_of(job, job.targets[entry.target]).value_or(0);
  }
}

void Totals::add(const Job& job, const Plan& plan) {
  if (!plan.cost) return;
  const auto joined = [&](double a, double b) {
    return job.objective == Objective::finish ? std::max(a, b) : a + b;
  };
  tally.add(job, plan);
  ++planned;
  proved += plan.status == Status::optimal ? 1 : 0;
  timed = timed || plan.timed;
  carries = carries || plan.carries;
  cost = joined(cost, *plan.cost);
  bound =
      bound && plan.lower_bound ? std::optional(joined(*bound, *plan.lower_bound)) : std::nullopt;
  if (!plan.baselines) baselines.reset();
  if (!baselines) return;
  baselines->given = joined(baselines->given, plan.baselines->given);
  baselines->nearest = joined(baselines->nearest, plan.baselines->nearest);
  const auto add = [&](std::optional<double> sum, std::optional<double> own) {
    return sum && own ? std::optional(joined(*sum, *own)) : std::nullopt;
  };
  baselines->single = add(baselines->single, plan.baselines->single);
  baselines->first_come = add(baselines->first_come, plan.baselines->first_come);
}

}  // namespace gridtour::io
