#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "problem/cost.hpp"

namespace gridtour {

/// How a travel's costs relate to lengths.
struct Units {
  double per_length = 1;
  bool exact = false;    ///< No cost was rounded.
  bool whole = false;    ///< Lengths are whole, so a proof has no tolerance.
  Cost granularity = 1;  ///< Every cost is a multiple of this.
};

/// The cost of a length of 1 where lengths are whole.
inline constexpr Cost kWholeUnit = 256;

/// Steps under `eight`. Their ratio is 2e-10 below the square root of two, so that equal distances
/// stay equal and none is overstated.
inline constexpr Cost kStraightUnit = 33'461;
inline constexpr Cost kDiagonalUnit = 47'321;

/// The finest units in which two legs of the longest length for each node stay within range. Down
/// to a billionth of that length, they also leave room for `horizon`: prizes or time, as a length.
inline Units units_for(double longest, std::size_t nodes, bool whole, double horizon = 0) {
  double room = std::min(0x1p44, 0x1p55 / static_cast<double>(nodes + 1));
  if (horizon > 0) room = std::min(room, std::max(0x1p30, 0x1p55 * longest / horizon));
  const double finest = std::exp2(std::floor(std::log2(room / std::max(longest, 1e-200))));
  if (!whole || finest < 1) return {.per_length = finest, .whole = whole};
  const double unit = std::min(finest, static_cast<double>(kWholeUnit));
  return {.per_length = unit, .exact = true, .whole = true, .granularity = static_cast<Cost>(unit)};
}

}  // namespace gridtour
