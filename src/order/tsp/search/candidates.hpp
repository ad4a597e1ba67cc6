#pragma once

#include "order/tsp/bound/held_karp.hpp"
#include "order/tsp/search/candidate_graph.hpp"

namespace gridtour {

/// A graph with the bound's penalties, and for each node its few alpha-nearest edges.
CandidateGraph candidate_graph_of(const TourShape& shape, const HeldKarp& bound, Workers& workers);

}  // namespace gridtour
