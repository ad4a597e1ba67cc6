// What a plan is worth, and what may be claimed of it.
#pragma once

#include <gridtour/plan.hpp>

#include <span>

#include "compile/context.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// The routes' part of the objective's value.
double value_of(const Job& job, std::span<const Route> routes);
/// The prizes of the problem's tasks that these leave out.
double lost_prizes(const Context& context, std::span<const Itinerary> itineraries);

/// The only place where a plan is called optimal: its cost, from its paths, meets a true bound.
void judge(const Context& context, const Solution& solution, Plan& plan);

/// Adds the prizes of targets that no plan could serve to the plan's cost, bound and baselines.
void add_lost_prizes(const Job& job, std::span<const Unserved> unserved, Plan& plan);

}  // namespace gridtour
