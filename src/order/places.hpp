#pragma once

#include <functional>

#include "base/budget.hpp"
#include "problem/problem.hpp"

namespace gridtour {

/// Keeps the order of an itinerary, and gives each task the place that makes the route shortest:
/// a shortest path through layers. Returns the route's cost. The agent must be the only one.
/// If the cutoff comes first, places may stay as they were, and the cost may be kUnreachable.
Cost choose_places(const Problem& problem, const CompiledAgent& agent, Itinerary& itinerary,
                   const std::function<Cost(int, int)>& distance, Cutoff& cutoff);

}  // namespace gridtour
