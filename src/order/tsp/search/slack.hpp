#pragma once

#include <span>
#include <vector>

#include "order/tsp/search/candidate_graph.hpp"

namespace gridtour {

/// For each node, a guess at how much there is to gain near it: by how much its edges in the tour
/// outweigh its two lightest, plus a share of their cost. Search goes first where this is large.
std::vector<float> slacks_of(const CandidateGraph& graph, std::span<const Links> links);

}  // namespace gridtour
