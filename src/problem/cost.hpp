#pragma once

#include <cstdint>
#include "base/none.hpp"
#include "job/load.hpp"

namespace gridtour {

/// A length in whole units. Travel picks the unit: short legs are worth hundreds of units, so that
/// node penalties need no finer ones, and any sensible plan costs less than 2^56. Where a length
/// is not a whole number of units it is rounded down, so a bound on costs is a bound on lengths.
using Cost = std::int64_t;

/// The distance between places with no way between them. Seven of these add up without overflow.
inline constexpr Cost kUnreachable = Cost{1} << 60;

}  // namespace gridtour
