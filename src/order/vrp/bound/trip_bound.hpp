// A cheap lower bound for routing problems: the best of the radial bound (Haimovich and Rinnooy
// Kan, 1985), the dearest single task, and a spanning tree. Linear time, at any size.
#pragma once

#include <vector>

#include "problem/problem.hpp"

namespace gridtour {

/// Each vector holds an exact distance (or kUnreachable) for each node, or is empty if the problem
/// has no node of that kind.
struct TripBoundInput {
  std::vector<Cost> to_depot{};
  std::vector<Cost> to_start{};
  std::vector<Cost> to_end{};
  Cost tree = 0;   ///< No tree that connects all nodes weighs less. 0 if unknown.
  Cost slack = 0;  ///< A chain of legs is shorter than the direct leg by at most this for each leg.
};

/// No solution's objective value is lower.
Cost trip_bound(const Problem& problem, const TripBoundInput& input);

}  // namespace gridtour
