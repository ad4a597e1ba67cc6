// One agent, one depot, and loads of which no two fit together. Every load but the first is a
// round trip from the depot, in any order, so only the first is a choice. Exact, and O(n).
#pragma once

#include <span>

#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// Whether the problem is of this kind. A load of 0 rides along with another, so it is not.
bool has_single_loads(std::span<const CompiledAgent> agents, std::span<const int> depots,
                      std::span<const Load> loads);

/// The optimum on two-way floor, given each node's distance from the depot and from the start.
Solution carry_singly(const Problem& problem, std::span<const Neighbour> from_depot,
                      std::span<const Neighbour> from_start);

}  // namespace gridtour
