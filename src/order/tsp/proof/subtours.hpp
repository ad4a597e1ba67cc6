// Exact separation of subtour cuts: a minimum cut by the shrinking of Padberg and Rinaldi (1990)
// and the maximum-adjacency orders of Nagamochi and Ibaraki (1992). O(n m log n) at worst, and
// close to linear on LP solutions, which are mostly paths.
#pragma once

#include <vector>

#include "order/tsp/proof/state.hpp"
#include "order/tsp/proof/support.hpp"

namespace gridtour::proof {

/// Broken subtour cuts: at least one, if there is any and the budget lasts.
std::vector<CutPtr> find_subtours(const Support& support, ProofState& state);

/// Broken subtour cuts on stretches of the best tour. If that tour is optimal, these are the very
/// cuts that the LP needs, so they save many rounds. O(n m).
std::vector<CutPtr> find_loose_stretches(const Support& support, ProofState& state);

}  // namespace gridtour::proof
