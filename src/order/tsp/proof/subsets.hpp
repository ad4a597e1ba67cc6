// The subset programme: the best path through each set of nodes to each last node (Bellman, 1962;
// Held and Karp, 1962). O(2^n n^2) time and O(2^n n) memory: microseconds up to 10 nodes, and
// sensible up to about 18.
#pragma once

#include "order/tsp/proof/state.hpp"

namespace gridtour::proof {

/// Always finishes, whatever the budget. Needs at least 3 nodes.
void prove_by_subsets(ProofState& state);

}  // namespace gridtour::proof
