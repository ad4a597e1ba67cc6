// The small cuts of a Gomory-Hu tree, by Gusfield's method (1990): one flow for each node, found
// by shortest augmenting paths and given up once it reaches the limit. For a few thousand nodes.
#pragma once

#include <vector>

#include "order/tsp/proof/state.hpp"
#include "order/tsp/proof/support.hpp"

namespace gridtour::proof {

/// With edges' uses as capacities: each connected part of three nodes or more, and one side of each
/// cut under `limit` in that part's tree.
std::vector<NodeSet> small_tree_cuts(const Support& graph, double limit, ProofState& state);

}  // namespace gridtour::proof
