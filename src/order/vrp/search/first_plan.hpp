// The plan that the trip search begins with: the tasks of each region are put in one order
// (fragments.hpp), which is then dealt out to its agents. O(n log n), at any size.
#pragma once

#include <span>
#include <vector>

#include "order/vrp/search/nearby.hpp"

namespace gridtour::vrp {

std::vector<Itinerary> first_plan(const Problem& problem, const NeighbourLists& neighbours,
                                  std::span<const Surroundings> around, const Measure& measure);

}  // namespace gridtour::vrp
