// A Lagrangian bound on trips that leave a depot and return to one. With all depots as one node,
// they are a spanning tree and some more edges to the depot, in which each task has two edges.
// Loads flow along them (Gavish and Graves, 1979): a leg carries at least the load that it has just
// taken, and leaves room for the next. So for any potentials, a leg can move only so much load
// downhill, and all legs together must move all of it. Rings around the depot are also crossed by a
// whole number of trips. All three get penalties, which are tuned on near pairs. Only a tree over
// all pairs counts, which takes quadratic time and no memory.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"

namespace gridtour {

struct FlowBoundInput {
  std::vector<double> shares{};  ///< Each task's load, above 0, as a share of the largest capacity.
  std::vector<Cost> to_depot{};
  std::vector<Edge> near;  ///< Pairs of tasks.
  Measure distance;        ///< Between tasks; symmetric, and never too long.
  int steps = 0;
  int looks = 1;  ///< At all pairs.
};

Cost flow_bound(const FlowBoundInput& input, const Budget& budget);

}  // namespace gridtour
