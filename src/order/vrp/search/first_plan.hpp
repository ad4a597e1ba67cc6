// The plan that the route search begins with: the tasks of each region are put in one order
// (fragments.hpp), which is then split among its agents. It knows of load, but of no rule.
// O(n log n), at any size.
#pragma once

#include <span>
#include <vector>

#include "order/vrp/search/nearby.hpp"
#include "problem/solution.hpp"

namespace gridtour::vrp {

Itineraries first_plan(const Problem& problem, const NeighbourLists& neighbours,
                       std::span<const Surroundings> around, const Measure& measure);

}  // namespace gridtour::vrp
