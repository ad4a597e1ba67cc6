// Branch and cut (Padberg and Rinaldi, 1991; Applegate, Bixby, Chvatal and Cook, 2006), lowest
// bound first, with subtour and comb cuts and pricing over all edges. Exponential at worst; it
// proves most tours of a few hundred nodes in seconds, and gives a bound up to a few thousand.
#pragma once

#include "order/tsp/proof/state.hpp"

namespace gridtour::proof {

/// Needs at least 4 nodes.
void prove_by_branch_and_cut(ProofState& state);

}  // namespace gridtour::proof
