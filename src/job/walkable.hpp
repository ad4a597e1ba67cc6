// The ground that a job's agents walk on, prepared once for each map. See also `walkable_map`.
#pragma once

namespace gridtour {

/// Radii include their border, even if it is typed in decimals.
inline constexpr double kRadiusSlack = 1e-9;

}  // namespace gridtour
