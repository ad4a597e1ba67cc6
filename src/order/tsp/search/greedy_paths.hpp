#pragma once

#include <vector>

#include "base/workers.hpp"
#include "order/tsp/search/dislike.hpp"

namespace gridtour {

/// The greedy matching: takes each candidate edge, least disliked first, unless it would close a
/// cycle or give a node a third edge. O(n).
std::vector<Links> greedy_paths(const CandidateGraph& graph, const Dislike& dislike,
                                Workers& workers);

}  // namespace gridtour
