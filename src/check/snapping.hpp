// The nearest floor to a position on a wall may be of no use. A snapped site may then go to floor
// that is further off, though still within the snap distance.
#pragma once

#include <set>

#include "check/places.hpp"

namespace gridtour::checking {

/// Moves the starts to where targets or deliveries are, if no agent begins there, and then ends to
/// their starts.
void snap_starts_and_ends(Places& places);

/// Moves depots, and targets that no agent could get to, into the agents' regions.
void snap_depots_and_targets(Places& places, const std::set<int>& regions);

}  // namespace gridtour::checking
