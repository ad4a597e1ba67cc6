// The closed forms: a length from the differences of two points' coordinates.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "travel/distances/units.hpp"

namespace gridtour {

struct Ruler {
  enum class Norm : std::uint8_t { euclidean, manhattan, chebyshev, octile };
  enum class Rounding : std::uint8_t { none, nearest, up, pseudo };

  Norm norm = Norm::euclidean;
  Rounding rounding = Rounding::none;

  /// `gap(k)` is the difference in coordinate k. Octile lengths are already in cost units.
  template <class Gap>
  [[nodiscard]] double length(int dimensions, Gap&& gap) const {
    const double across = std::abs(gap(0));
    const double down = std::abs(gap(1));
    double total = 0;
    if (norm == Norm::euclidean) {
      total = across * across + down * down;
      for (int k = 2; k < dimensions; ++k) total += gap(k) * gap(k);
      total = std::sqrt(rounding == Rounding::pseudo ? total / 10 : total);
    } else if (norm == Norm::manhattan) {
      total = across + down;
      for (int k = 2; k < dimensions; ++k) total += std::abs(gap(k));
    } else if (norm == Norm::chebyshev) {
      total = std::max(across, down);
      for (int k = 2; k < dimensions; ++k) total = std::max(total, std::abs(gap(k)));
    } else {
      total = kStraightUnit * std::max(across, down) +
              (kDiagonalUnit - kStraightUnit) * std::min(across, down);
    }
    return rounded(total);
  }

  static std::int64_t nearest_whole(double length) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): this is TSPLIB's definition.
    return static_cast<std::int64_t>(length + 0.5);
  }

 private:
  // Casts, because std::floor is a library call on plain x86-64.
  [[nodiscard]] double rounded(double length) const {
    if (rounding == Rounding::none) return length;
    if (rounding == Rounding::nearest) return static_cast<double>(nearest_whole(length));
    const auto whole = static_cast<std::int64_t>(length);
    return static_cast<double>(whole + static_cast<int>(static_cast<double>(whole) < length));
  }
};

}  // namespace gridtour
