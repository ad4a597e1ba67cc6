// Blossoms, separated exactly as by Letchford, Reinelt and Theis (2008), and combs, which are the
// blossoms of a graph whose tight sets have been shrunk (Groetschel and Holland, 1991). Each graph
// takes one flow for each node with a fractional edge. For a few thousand nodes.
#pragma once

#include <vector>

#include "base/random.hpp"
#include "order/tsp/proof/state.hpp"
#include "order/tsp/proof/support.hpp"

namespace gridtour::proof {

/// Blossoms that are broken, or have less slack than `slack`.
std::vector<CutPtr> find_blossoms(const Support& support, double slack, ProofState& state);

/// The same for combs, from one random series of shrinkings; another call may find others.
std::vector<CutPtr> find_combs(const Support& support, double slack, Random& random,
                               ProofState& state);

}  // namespace gridtour::proof
