// Gives trips to agents. The most urgent goes first, and among equals the longest, each to the
// agent that suits the objective best and keeps the rules.
#pragma once

#include <span>
#include <vector>

#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour::batching {

/// Each trip is a list of visits to tasks. `depots` holds each node's nearest. A trip that no agent
/// can make is left out. If `in_turn`, they go as listed to the agent that has walked least.
Itineraries schedule_trips(const Problem& problem, std::span<const Itinerary> trips,
                           std::span<const Neighbour> depots, const CostMatrix& matrix,
                           bool in_turn);

}  // namespace gridtour::batching
