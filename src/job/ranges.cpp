#include "job/ranges.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <cmath>

#include "job/load.hpp"

namespace gridtour {

double checked_coordinate(double value) {
  if (!std::isfinite(value)) throw InputError("a coordinate is not a finite number");
  if (std::abs(value) > limits::kCoordinate) {
    throw InputError(
        fmt::format("the coordinate {} is beyond the limit of {:g}", value, limits::kCoordinate));
  }
  return value;
}

double checked_load(double value, std::string_view what) {
  if (!(value >= 0 && value <= limits::kLoad)) {
    throw InputError(fmt::format("the {} is {}; it must be from 0 to the limit of {:g}", what,
                                 value, limits::kLoad));
  }
  constexpr double kNoise = 1e-14;  // Of sums of binary fractions, as in 0.1 + 0.2.
  const double millionths = value * kLoadUnit;
  if (std::abs(millionths - std::round(millionths)) > millionths * kNoise) {
    throw InputError(fmt::format("the {} {} has more than six decimal places", what, value));
  }
  return value;
}

std::int64_t checked_count(std::int64_t count, std::int64_t limit, std::string_view things) {
  if (count > limit) {
    throw InputError(fmt::format("there are more {} than the limit of {}", things, limit));
  }
  return count;
}

}  // namespace gridtour
