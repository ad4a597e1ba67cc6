// Improves a tour made from an LP solution by chains of 2-opt moves (Lin and Kernighan, 1973).
// The tour is an array, so a move takes O(n): enough for a few thousand nodes.
#pragma once

#include <vector>

#include "order/tsp/proof/state.hpp"

namespace gridtour::proof {

/// Moves add only edges to `neighbours`, and never remove the fixed edge.
std::vector<int> polish_tour(std::vector<int> tour, const NeighbourLists& neighbours,
                             ProofState& state);

}  // namespace gridtour::proof
