// Orders tasks for a first plan. Where loads need several trips, these are built by the savings
// method (Clarke and Wright, 1964), and elsewhere paths are built from the shortest edges up; both
// look at near pairs only. O(n log n), at any size.
#pragma once

#include <span>
#include <vector>

#include "order/vrp/search/nearby.hpp"

namespace gridtour::vrp {

/// Paths that hold each task once, none with more load than `capacity`, each followed by a near
/// one. The tasks have one place each, in one region. The first path is near the node `from`.
std::vector<std::vector<int>> chained_fragments(const Problem& problem,
                                                const NeighbourLists& neighbours,
                                                std::span<const Surroundings> around, Load capacity,
                                                int from);

/// Whether the loads are more than one trip can carry.
bool needs_several_trips(const Problem& problem, Load capacity);

}  // namespace gridtour::vrp
