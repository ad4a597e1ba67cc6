// The greedy strategies: nearest-first, and the given order.
#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "problem/finder.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// In both, `depots` holds each node's nearest depot, and is empty if there is none. Once the
/// cutoff is due they ask for no more distances: the agents take the rest in turns, each task at
/// its first place, and `nearest_first` takes them in the order of their nodes.
Itineraries nearest_first(const Problem& problem, Finder& finder, std::span<const Neighbour> depots,
                          Cutoff& cutoff);

/// `sequence` lists the tasks in the order to follow; if it is empty, that is their own.
Itineraries given_order(const Problem& problem, std::span<const int> sequence, Finder& finder,
                        std::span<const Neighbour> depots, Cutoff& cutoff);

}  // namespace gridtour
