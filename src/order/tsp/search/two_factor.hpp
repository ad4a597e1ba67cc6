#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "order/tsp/search/dislike.hpp"
#include "order/tsp/search/improver.hpp"

namespace gridtour {

/// Gives nearly every node two good edges: greedily, and then along alternating paths of low alpha
/// between the nodes that are still short of one. The result is cycles and a few paths, with none
/// of the very long edges by which a greedy tour joins its last pieces. About O(n log n).
std::vector<Links> near_two_factor(const CandidateGraph& graph, const Improver& improver,
                                   const Noise& noise, const Budget& budget);

}  // namespace gridtour
