// Long trips are ordered better by the tour search than by ruin and recreate.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "order/vrp/search/annealing_run.hpp"

namespace gridtour::vrp {

bool has_long_trip(std::span<const Itinerary> plan);

/// Lets `polish` reorder each long trip, and keeps what is shorter.
void polish_long_trips(const Problem& problem, Itineraries& plan,
                       const std::function<void(std::vector<int>&)>& polish, const Measure& measure,
                       const Budget& budget);

}  // namespace gridtour::vrp
