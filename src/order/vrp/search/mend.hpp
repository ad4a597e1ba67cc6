// Work on whole plans, between the rounds of the route search.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "order/vrp/search/annealing_run.hpp"

namespace gridtour::vrp {

/// Adds a visit to the nearest depot before each task that would overload its agent.
void relieve_overloads(const Problem& problem, std::span<const Surroundings> around,
                       Itineraries& plan);

bool has_long_trip(std::span<const Itinerary> plan);

/// Lets `polish` reorder each long trip, and keeps what is shorter.
void polish_long_trips(const Problem& problem, Itineraries& plan,
                       const std::function<void(std::vector<int>&)>& polish, const Measure& measure,
                       const Budget& budget);

}  // namespace gridtour::vrp
