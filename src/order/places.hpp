#pragma once

#include <functional>

#include "model/budget.hpp"
#include "model/routing.hpp"

namespace gridtour {

/// Keeps the order of an itinerary, and gives each task the place that makes the route shortest:
/// a shortest path through layers. Returns the route's cost. The walker must be the only one.
/// If the cutoff comes first, places may stay as they were, and the cost may be kUnreachable.
Cost choose_places(const RoutingProblem& problem, const Walker& walker, Itinerary& itinerary,
                   const std::function<Cost(int, int)>& distance, Cutoff& cutoff);

}  // namespace gridtour
