#include "order/vrp/search/cooling.hpp"

#include <algorithm>
#include <cmath>

namespace gridtour::vrp {
namespace {

// Temperatures are in typical legs.
constexpr double kHottest = 2;
constexpr double kColdest = 0.08;
/// Trips gain by staying warm for longer, with a quench at the end.
constexpr double kWarmthBeforeQuench = 2;
constexpr double kQuenchShare = 0.2;
constexpr double kHottestSettling = 0.3;
constexpr double kColdestSettling = 0.02;

// Under rules, as shares of that.
constexpr double kHeatOfRuledFleets = 2;
constexpr double kColdnessOfPrizes = 0.5;
constexpr double kStepsForLateness = 200;
constexpr double kHeatOfOneWayRoutes = 0.6;

constexpr Cost kExcessWeight = 8;
constexpr Cost kSettlingExcessWeight = 24;
/// Routes at the limit feel the excess weight and the others do not: this heat suits both.
constexpr double kBalancingHeat = 5;

/// Shorter coolings lose more in getting rid of overloads than they gain by them.
constexpr double kStepsForOverloads = 1000;
/// An overload costs at least these shares of what its load costs to serve, and of a typical leg.
constexpr double kLeastOverloadMarkup = 0.6;
constexpr double kLeastOverloadLegs = 0.8;

/// Where tasks share nodes, legs between them say nothing of the scale of the problem.
constexpr double kLeastLegForCostOfTask = 0.02;

struct LegTotals {
  double count = 0;
  double length = 0;
};

LegTotals legs_between_tasks(std::span<const Itinerary> plan, const Measure& measure) {
  LegTotals legs;
  for (const Itinerary& visits : plan) {
    for (std::size_t k = 1; k < visits.size(); ++k) {
      if (visits[k - 1].task == kNone || visits[k].task == kNone) continue;
      legs.length += static_cast<double>(measure(visits[k - 1].node, visits[k].node));
      ++legs.count;
    }
  }
  return legs;
}

/// Overloads help to pack the loads into fewer trips. They are of use only if there could be fewer,
/// and allowed only if a visit to a depot can mend each.
bool overloads_can_help(const Problem& problem, double load, double trips) {
  if (problem.has(Feature::dead_ends)) return false;
  const Load heaviest = std::ranges::max(problem.loads());
  const Load weakest = std::ranges::min(problem.agents(), {}, &CompiledAgent::capacity).capacity;
  return heaviest > 0 && heaviest <= weakest && weakest != kUnlimited &&
         load <= (trips - 1) * static_cast<double>(weakest);
}

}  // namespace

Cooling cooling_for(const Problem& problem, std::span<const Itinerary> plan, const Measure& measure,
                    double steps_per_task) {
  const double tasks = problem.tasks();
  Cost length = 0;
  double prizes = 0;
  double served = 0;
  for (std::size_t agent = 0; agent < plan.size(); ++agent) {
    for_each_leg(problem.agents()[agent], plan[agent],
                 [&](int from, int to) { length += measure(from, to); });
    for (const auto& [task, node] : plan[agent]) {
      if (task != kNone) ++served;
      if (task != kNone && !problem.is_required(task))
        prizes += static_cast<double>(problem.prize(task));
    }
  }
  const double cost_of_task = static_cast<double>(length) / tasks;
  const LegTotals legs = legs_between_tasks(plan, measure);
  const double leg = std::max(
      {1.0, legs.length / std::max(legs.count, 1.0), kLeastLegForCostOfTask * cost_of_task});
  double mean_load = 0;
  for (const Load load : problem.loads()) mean_load += static_cast<double>(load) / tasks;

  const double heat = std::min(1.0, steps_per_task / kStepsForFullHeat);
  const double unit = balances_routes(problem) ? kBalancingHeat * leg : leg;
  Cooling cooling{
      .steps_per_task = steps_per_task,
      .typical_leg = static_cast<Cost>(leg),
      .first_temperature = kHottest * unit * heat,
      .last_temperature = kColdest * unit * std::sqrt(heat),
      .excess_weight = balances_routes(problem) ? kExcessWeight : 0,
      .may_overload = steps_per_task >= kStepsForOverloads &&
                      overloads_can_help(problem, mean_load * tasks, tasks - legs.count),
      .least_overload_weight = (kLeastOverloadMarkup * cost_of_task + kLeastOverloadLegs * leg) /
                               std::max(1.0, mean_load)};
  if (problem.is_plain() && !balances_routes(problem)) {
    cooling.last_temperature *= kWarmthBeforeQuench;
    cooling.quench_share = kQuenchShare;
  }
  if (problem.is_plain()) return cooling;
  if (problem.agents().size() > 1) {
    cooling.first_temperature *= kHeatOfRuledFleets;
  } else if (!problem.travel().symmetric) {
    cooling.first_temperature *= kHeatOfOneWayRoutes;
  }
  if (problem.objective() == Objective::prize) cooling.last_temperature *= kColdnessOfPrizes;
  cooling.may_overload = (problem.has(Feature::times) || problem.has(Feature::range)) &&
                         steps_per_task >= kStepsForLateness;
  cooling.least_overload_weight = 1;
  cooling.cost_of_visit = std::max(1.0, static_cast<double>(length) / std::max(1.0, served));
  if (problem.objective() == Objective::prize) {
    cooling.prize_weight = (static_cast<double>(length) + leg) / std::max(prizes, 0x1p40);
  }
  return cooling;
}

double temperature_at(const Cooling& cooling, double progress) {
  const double ratio = cooling.last_temperature / cooling.first_temperature;
  const double left = std::max(0.0, 1 - progress);
  const double quench = left < cooling.quench_share ? left / cooling.quench_share : 1;
  return cooling.first_temperature * std::pow(ratio, progress) * quench;
}

Cooling settling(Cooling cooling) {
  const auto leg = static_cast<double>(cooling.typical_leg);
  cooling.first_temperature = std::min(cooling.first_temperature, kHottestSettling * leg);
  cooling.last_temperature = std::min(cooling.last_temperature, kColdestSettling * leg);
  cooling.excess_weight = kSettlingExcessWeight;
  cooling.may_overload = false;
  return cooling;
}

}  // namespace gridtour::vrp
