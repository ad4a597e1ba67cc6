#pragma once

#include <gridtour/plan.hpp>

#include <span>

namespace gridtour {

/// In a timed job, gives each stop the soonest times that the rules allow.
void time_routes(const Job& job, std::span<Route> routes);

/// Gives each stop its trip, and each target with an order its tote.
void number_trips(const Job& job, std::span<Route> routes);

}  // namespace gridtour
