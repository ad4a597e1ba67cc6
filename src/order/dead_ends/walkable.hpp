#pragma once

#include "problem/solution.hpp"

namespace gridtour {

/// Where there are dead ends: leaves out each task that its agent cannot get to, or could not
/// finish from, and has it unload only at depots from which it can.
void keep_walkable(const Problem& problem, Itineraries& plan);

}  // namespace gridtour
