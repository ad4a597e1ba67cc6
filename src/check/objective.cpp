#include "check/objective.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/fault.hpp"
#include "job/precedence.hpp"

namespace gridtour::checking {
namespace {

double value_of(const Job& job, const Plan& plan, std::span<const Outcome> routes) {
  double total = 0;
  double longest = 0;
  double finish = 0;
  for (const Outcome& route : routes) {
    total += route.cost;
    longest = std::max(longest, route.cost);
    finish = std::max(finish, route.finish.seconds);
  }
  double prizes = 0;
  for (const Unserved& entry : plan.unserved) {
    prizes += prize_of(job, job.targets[entry.target]).value_or(0);
  }
  switch (job.objective) {
    case Objective::total:
      return total + prizes;
    case Objective::longest:
      return longest;
    case Objective::finish:
      return finish;
    case Objective::prize:
      return prizes;
    case Objective::agents:
      break;
  }
  return total;
}

}  // namespace

double require_cost(const Job& job, const Plan& plan, std::span<const Outcome> routes) {
  const double cost = value_of(job, plan, routes);
  Moment time{cost};
  for (const Outcome& route : routes) time.slack = std::max(time.slack, route.finish.slack);
  const auto is_the_cost = [&](double claim) {
    return job.objective == Objective::finish ? time.agrees_with(claim) : agrees(claim, cost);
  };
  if (!plan.cost) throw Fault(fmt::format("the plan gives no cost; it costs {}", cost));
  if (!is_the_cost(*plan.cost)) {
    throw Fault(fmt::format("the plan's cost is given as {}, but it costs {}", *plan.cost, cost));
  }
  if (plan.lower_bound && !(*plan.lower_bound <= cost || is_the_cost(*plan.lower_bound))) {
    throw Fault(fmt::format("the lower bound {} is above the cost {}", *plan.lower_bound, cost));
  }
  return cost;
}

}  // namespace gridtour::checking
