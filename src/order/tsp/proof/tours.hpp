// Makes tours of the edges that a relaxation favours.
#pragma once

#include <span>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour::proof {

/// Takes each edge in turn if it still fits a tour, then joins the paths, nearest end first.
std::vector<int> tour_from_edges(const CostMatrix& costs, std::span<const Edge> edges);

}  // namespace gridtour::proof
