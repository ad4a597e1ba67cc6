// The limits that the readers and the planner both enforce. Each check returns its argument, or
// throws an InputError that gives only the cause.
#pragma once

#include <gridtour/limits.hpp>

#include <cstdint>
#include <limits>
#include <string_view>

namespace gridtour {

/// Both ends are allowed.
struct Range {
  static constexpr double kNoLimit = std::numeric_limits<double>::max();

  double least = 0;
  double most = kNoLimit;
  bool in_millionths = false;  ///< No more than six decimal places.

  [[nodiscard]] std::uint64_t least_whole() const { return static_cast<std::uint64_t>(least); }
  [[nodiscard]] std::uint64_t most_whole() const {
    return most == kNoLimit ? std::numeric_limits<std::uint64_t>::max()
                            : static_cast<std::uint64_t>(most);
  }
};

inline constexpr Range kLoadRange{0, limits::kLoad, true};
/// Of times, durations, prizes and ranges.
inline constexpr Range kAmountRange{0, limits::kCoordinate};

double checked_coordinate(double value);
/// `name`, with spaces for its underscores, names the number in the error.
double checked_number(double value, const Range& range, std::string_view name);
/// The same for a whole number, which a double must hold exactly.
std::uint64_t checked_whole(double value, const Range& range);
std::int64_t checked_count(std::int64_t count, std::int64_t limit, std::string_view things);

}  // namespace gridtour
