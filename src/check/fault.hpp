#pragma once

#include <cmath>
#include <stdexcept>

namespace gridtour::checking {

/// Ends a check at its first fault.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr double kRelativeSlack = 1e-6;
inline constexpr double kRoundingSlack = 1e-10;
inline constexpr double kLeastSlack = 1e-7;  ///< Of a time or a range.
inline constexpr const char* kSameOptions = "; give check the same options as solve";

/// Whether a claim is the real cost: to one part in a million, or exactly where that is whole.
inline bool agrees(double claimed, double real) {
  const double slack = real == std::round(real) ? kRoundingSlack : kRelativeSlack;
  return std::isfinite(real) && std::abs(claimed - real) <= slack * real;
}

}  // namespace gridtour::checking
