#pragma once

#include <span>
#include <vector>

#include "base/workers.hpp"
#include "problem/distances.hpp"

namespace gridtour {

/// In place of an alpha of 0, for the tree's own edges.
inline constexpr float kInTheTree = -1;

/// Each edge's alpha-nearness (Helsgaun, 2000): how much heavier the minimum spanning tree gets if
/// it must use that edge. `tree` holds the numbers of the tree's edges. O(m log n).
std::vector<float> alpha_values(std::span<const Edge> edges, std::span<const int> tree,
                                std::span<const double> penalties, Workers& workers);

}  // namespace gridtour
