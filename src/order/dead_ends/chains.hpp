// How many tasks can be served where there are dead ends. A route follows one chain of components,
// so it serves no more than the heaviest chain holds. Linear time for each kind of agent.
#pragma once

#include <vector>

#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// The tasks that have a place on the agent's heaviest chain, in its order. Where each task has one
/// place and no load, a route can serve them all.
Itinerary heaviest_chain(const Problem& problem, const CompiledAgent& agent);

/// A valid plan for a search to fill. Each agent, the weakest first, takes the heaviest chain of
/// what is left, and serves one task in each of its components. `depots` holds each node's nearest.
Itineraries stake_out_chains(const Problem& problem, std::span<const Neighbour> depots,
                             const Measure& measure);

/// No solution serves more.
int most_served(const Problem& problem);

}  // namespace gridtour
