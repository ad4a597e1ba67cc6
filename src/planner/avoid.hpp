// Routes that keep out of each other's way: the itineraries are timed, and then both are improved.
#pragma once

#include <gridtour/plan.hpp>

#include <vector>

#include "compile/context.hpp"
#include "problem/solution.hpp"

namespace gridtour {

struct TimedRoutes {
  std::vector<Route> routes{};  ///< None if the agents jam.
  std::vector<int> jammed{};
  bool is_hopeless = false;  ///< It is proved that no plan clears the jam.
  /// The objective's value for these itineraries with nobody in the way, in ticks.
  std::int64_t unhindered = 0;
};

/// If `reassigns`, tasks may move between the itineraries.
TimedRoutes avoid_each_other(const Context& context, Itineraries& itineraries, bool reassigns,
                             const Budget& budget);

}  // namespace gridtour
