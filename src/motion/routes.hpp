#pragma once

#include <gridtour/plan.hpp>

#include <span>
#include <vector>

#include "compile/context.hpp"
#include "problem/evaluate.hpp"
#include "travel/grid/ways_back.hpp"

namespace gridtour {

/// On a map, a shortest path for each leg, until the cutoff is due.
std::vector<Steps> find_paths(const Context& context, std::span<const Itinerary> itineraries,
                              Workers& workers, Cutoff* cutoff);

/// Gives the legs that a cutoff left out some path, in linear time.
void finish_paths(const Context& context, std::span<const Itinerary> itineraries,
                  std::vector<Steps>& paths);

/// `evaluate`, with each leg as long as its path is.
Evaluation evaluate_paths(const Context& context, std::span<const Itinerary> itineraries,
                          std::span<const Steps> paths);

/// Lists each itinerary's stops and cells. Costs are recomputed from the paths.
std::vector<Route> lay_routes(const Context& context, std::span<const Itinerary> itineraries,
                              std::span<const Steps> paths, PathDetail detail);

/// The same stops on a map, for paths and costs that are still to come.
std::vector<Route> list_stops(const Context& context, std::span<const Itinerary> itineraries);

/// The same routes, with their costs alone.
std::vector<Route> price_routes(const Context& context, std::span<const Itinerary> itineraries,
                                std::span<const Steps> paths);

/// The route of an agent that has nowhere to start, nowhere to end and nothing to do.
Route idle_route(const CompiledJob& compiled, PathDetail detail);

}  // namespace gridtour
