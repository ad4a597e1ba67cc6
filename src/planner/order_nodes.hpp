// One agent through a set of nodes, on two-way floor: which of search, bound and proof to run.
#pragma once

#include <cstdint>
#include <vector>

#include "order/tsp/shape.hpp"
#include "travel/travel.hpp"

namespace gridtour {

/// How hard to try, where the budget has no deadline.
enum class Thoroughness : std::uint8_t {
  quick,  ///< A good order soon, with no bound.
  usual,  ///< What suits the size.
  proof,  ///< On to a proof.
};

/// Half of the tolerance that a plan is allowed where lengths are not whole.
inline constexpr double kProofTolerance = 5e-7;

struct NodeOrder {
  std::vector<int> route;
  Cost bound = 0;
};

/// The shortest route through all of a travel's nodes, which share a region.
NodeOrder order_nodes(const Travel& travel, const TourShape& shape, Thoroughness thoroughness,
                      const Budget& budget);

/// A bound on that route, with no search for it.
Cost bound_nodes(const Travel& travel, const TourShape& shape, const Budget& budget);

}  // namespace gridtour
