// One agent through a set of nodes, on one-way floor: which of search, bound and proof to run.
#pragma once

#include <span>

#include "planner/order_nodes.hpp"

namespace gridtour {

/// As `order_nodes`, for travel of either kind. If there are dead ends, `components` has each
/// node's, and they must lie on one chain.
NodeOrder order_route(const Travel& travel, const TourShape& shape, Thoroughness thoroughness,
                      const Budget& budget, std::span<const int> components = {});

}  // namespace gridtour
