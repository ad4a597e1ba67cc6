#pragma once

#include "base/budget.hpp"
#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// Keeps the order of an itinerary, and gives each task the place that makes the route shortest:
/// a shortest path through layers. Returns the route's cost. The agent must be the only one.
/// If the cutoff comes first, places may stay as they were, and the cost may be kUnreachable.
Cost choose_places(const Problem& problem, const CompiledAgent& agent, Itinerary& itinerary,
                   const Measure& distance, Cutoff& cutoff);

}  // namespace gridtour
