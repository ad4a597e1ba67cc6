#include "check/points.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "check/fault.hpp"

namespace gridtour::checking {
namespace {

double nearest_whole(double value) { return std::floor(value + 0.5); }

/// TSPLIB's GEO rule, with the format's own value of pi.
double great_circle(const Position& a, const Position& b) {
  constexpr double kFormatPi = 3.141592;
  constexpr double kEarthRadius = 6378.388;
  const auto radians = [](double value) {
    const double degrees = std::trunc(value);
    return kFormatPi * (degrees + 5 * (value - degrees) / 3) / 180;
  };
  const double q1 = std::cos(radians(a.y) - radians(b.y));
  const double q2 = std::cos(radians(a.x) - radians(b.x));
  const double q3 = std::cos(radians(a.x) + radians(b.x));
  const double cosine = std::clamp(0.5 * ((1 + q1) * q2 - (1 - q1) * q3), -1.0, 1.0);
  return std::floor(kEarthRadius * std::acos(cosine) + 1);
}

}  // namespace

double point_distance(Metric metric, const Position& a, const Position& b) {
  double sum = 0;
  double squares = 0;
  double largest = 0;
  for (std::size_t axis = 0; axis < axes_of(a); ++axis) {
    const double gap = std::abs(coordinate_of(a, axis) - coordinate_of(b, axis));
    sum += gap;
    squares += gap * gap;
    largest = std::max(largest, gap);
  }
  switch (metric) {
    case Metric::euclidean:
      return std::sqrt(squares);
    case Metric::manhattan:
      return sum;
    case Metric::chebyshev:
      return largest;
    case Metric::rounded_euclidean:
      return nearest_whole(std::sqrt(squares));
    case Metric::rounded_manhattan:
      return nearest_whole(sum);
    case Metric::rounded_chebyshev:
      return nearest_whole(largest);
    case Metric::ceiled_euclidean:
      return std::ceil(std::sqrt(squares));
    case Metric::pseudo_euclidean:
      return std::ceil(std::sqrt(squares / 10));
    case Metric::geographic:
      return great_circle(a, b);
  }
  return std::numeric_limits<double>::infinity();
}

bool is_rounding_of(const Position& at, const Position& point) {
  const auto same = [](double a, double b) {
    return std::abs(a - b) <= kRoundingSlack * std::abs(b);
  };
  return same(at.x, point.x) && same(at.y, point.y) &&
         std::ranges::equal(at.more, point.more, same);
}

}  // namespace gridtour::checking
