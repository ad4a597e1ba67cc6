// The temperatures and prices of one cooling, all derived from the plan that it begins with.
#pragma once

#include <span>

#include "order/vrp/search/nearby.hpp"
#include "problem/solution.hpp"

namespace gridtour::vrp {

/// With fewer steps for each task, a cooling begins colder.
inline constexpr double kStepsForFullHeat = 100;

struct Cooling {
  double steps_per_task = 1;
  Cost typical_leg = 1;
  double first_temperature = 1;
  double last_temperature = 1;
  double quench_share = 0;  ///< In this last share of the cooling, the temperature falls to zero.
  Cost excess_weight = 0;  ///< Where routes are balanced, the extra price of length over the limit.
  bool may_overload = false;         ///< Under rules: a route may be late, or beyond its range.
  double least_overload_weight = 1;  ///< The lowest price of a unit of load over a capacity.
  double cost_of_visit = 1;          ///< Under rules: the length, over the tasks that are served.
  double prize_weight = 1;           ///< Where prizes are the objective, the least worth of one.
};

/// Progress runs from 0 to 1.
double temperature_at(const Cooling& cooling, double progress);

/// Whether the objective is the worst of the routes.
inline bool balances_routes(const Problem& problem) {
  return problem.objective() == Objective::finish ||
         (problem.objective() == Objective::longest && problem.agents().size() > 1);
}

/// As hot as this many steps can cool down again. The problem must have a task.
Cooling cooling_for(const Problem& problem, std::span<const Itinerary> plan, const Measure& measure,
                    double steps_per_task);

/// A gentle cooling that shortens the other routes, and hardly lets the longest grow.
Cooling settling(Cooling cooling);

}  // namespace gridtour::vrp
