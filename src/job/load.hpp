#pragma once

#include <cmath>
#include <cstdint>

namespace gridtour {

/// A load or a capacity, in millionths.
using Load = std::int64_t;
inline constexpr Load kLoadUnit = 1'000'000;
inline constexpr Load kUnlimited = Load{1} << 62;

/// A load or capacity that `validate` has passed.
inline Load to_load(double amount) { return std::llround(amount * kLoadUnit); }

}  // namespace gridtour
