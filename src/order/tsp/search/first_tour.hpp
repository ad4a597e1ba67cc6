#pragma once

#include <vector>

#include "order/tsp/search/improver.hpp"
#include "order/tsp/search/two_factor.hpp"

namespace gridtour {

/// A first tour: a near two-factor, whose paths are chained nearest-first, and whose cycles are
/// then patched together, smallest first (Karp, 1979). About O(n log n).
std::vector<int> first_tour(const CandidateGraph& graph, const NeighbourLists& neighbours,
                            Improver& improver, const Noise& noise, const Budget& budget);

}  // namespace gridtour
