#include "job/ranges.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <string>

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

double checked_number(double value, const Range& range, std::string_view name) {
  const auto refuse = [name](const std::string& cause) {
    std::string noun(name);
    std::ranges::replace(noun, '_', ' ');
    throw InputError(fmt::format("the {} {}", noun, cause));
  };
  if (!(value >= range.least && value <= range.most)) {
    refuse(range.most == Range::kNoLimit
               ? fmt::format("is {}; it must be a finite number, {:g} or more", value, range.least)
               : fmt::format("is {}; it must be from {:g} to the limit of {:g}", value, range.least,
                             range.most));
  }
  if (!range.in_millionths) return value;
  constexpr double kNoise = 1e-14;  // Of sums of binary fractions, as in 0.1 + 0.2.
  const double millionths = value * kLoadUnit;
  if (std::abs(millionths - std::round(millionths)) > millionths * kNoise) {
    refuse(fmt::format("{} has more than six decimal places", value));
  }
  return value;
}

std::uint64_t checked_whole(double value, const Range& range) {
  if (!(value >= range.least && value <= range.most && value < 0x1p64) ||
      value != std::floor(value)) {
    throw InputError(fmt::format("{} is not a whole number from {} to the limit of {}", value,
                                 range.least_whole(), range.most_whole()));
  }
  return static_cast<std::uint64_t>(value);
}

std::int64_t checked_count(std::int64_t count, std::int64_t limit, std::string_view things) {
  if (count > limit) {
    throw InputError(fmt::format("there are more {} than the limit of {}", things, limit));
  }
  return count;
}

}  // namespace gridtour
