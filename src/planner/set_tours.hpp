// One agent on one trip, with a choice of places.
#pragma once

#include "planner/methods.hpp"

namespace gridtour {

/// Absent if the matrix of all places is too large, or too slow to fill.
std::optional<Solution> plan_as_set_tour(const Attempt& attempt);

}  // namespace gridtour
