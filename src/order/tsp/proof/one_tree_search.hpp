// Branch and bound on 1-trees with node penalties (Held and Karp, 1971), with the branching and
// edge elimination of Volgenant and Jonker (1982, 1983). A 1-tree takes O(n^2), and the search is
// exponential at worst. It suits a few dozen nodes, where setting up an LP would take longer.
#pragma once

#include <cstdint>

#include "order/tsp/proof/state.hpp"

namespace gridtour::proof {

/// Gives up after `most_trees` 1-trees. Needs at least 4 nodes.
void prove_by_one_trees(ProofState& state, std::int64_t most_trees);

}  // namespace gridtour::proof
