#include "travel/distances/point_distances.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridtour {
namespace {

// TSPLIB's own constants.
constexpr double kTsplibPi = 3.141592;
constexpr double kEarthRadius = 6378.388;

double radians_of(double degrees_and_minutes) {
  const double degrees = std::trunc(degrees_and_minutes);
  return kTsplibPi * (degrees + 5 * (degrees_and_minutes - degrees) / 3) / 180;
}

/// A chord is shorter than its arc, so distances between these points are bounds.
std::vector<double> on_the_sphere(const std::vector<double>& angles) {
  constexpr double kRadius = kEarthRadius * (1 - 1e-6);
  std::vector<double> points;
  for (std::size_t k = 0; k < angles.size(); k += 2) {
    const double ring = kRadius * std::cos(angles[k]);
    points.insert(points.end(), {ring * std::sin(angles[k + 1]), kRadius * std::sin(angles[k]),
                                 ring * std::cos(angles[k + 1])});
  }
  return points;
}

Ruler ruler_of(Metric metric) {
  using Norm = Ruler::Norm;
  using Rounding = Ruler::Rounding;
  switch (metric) {
    case Metric::manhattan:
      return {Norm::manhattan};
    case Metric::chebyshev:
      return {Norm::chebyshev};
    case Metric::rounded_euclidean:
      return {Norm::euclidean, Rounding::nearest};
    case Metric::rounded_manhattan:
      return {Norm::manhattan, Rounding::nearest};
    case Metric::rounded_chebyshev:
      return {Norm::chebyshev, Rounding::nearest};
    case Metric::ceiled_euclidean:
      return {Norm::euclidean, Rounding::up};
    case Metric::pseudo_euclidean:
      return {Norm::euclidean, Rounding::pseudo};
    default:
      return {};
  }
}

}  // namespace

PointDistances::PointDistances(std::vector<double> coordinates, int dimensions, Metric metric,
                               int trips, double horizon)
    : dimensions_(dimensions), ruler_(ruler_of(metric)) {
  if (metric == Metric::geographic) {
    std::vector<double> angles;
    for (std::size_t k = 0; k < coordinates.size(); k += dimensions) {
      angles.insert(angles.end(), {radians_of(coordinates[k]), radians_of(coordinates[k + 1])});
    }
    coordinates = on_the_sphere(angles);
    angles_ = std::make_shared<const std::vector<double>>(std::move(angles));
    dimensions_ = 3;
  }
  keep(std::move(coordinates));

  std::vector<double> extents(dimensions_);
  for (int k = 0; k < dimensions_ && size_ > 0; ++k) {
    double low = point(0)[k];
    double high = low;
    for (int node = 0; node < size_; ++node) {
      low = std::min(low, point(node)[k]);
      high = std::max(high, point(node)[k]);
    }
    extents[k] = high - low;
  }
  const bool rounds = angles_ || ruler_.rounding != Ruler::Rounding::none;
  const auto is_whole = [](double x) { return x == static_cast<double>(static_cast<Cost>(x)); };
  const bool whole =
      rounds || (metric != Metric::euclidean && std::ranges::all_of(*store_, is_whole));
  const double longest = angles_ ? kEarthRadius * kTsplibPi + 2
                                 : ruler_.length(dimensions_, [&](int k) { return extents[k]; });
  units_ = units_for(longest, std::max(size_, trips), whole, horizon);
  multiplier_ = units_.per_length;
  if (rounds) properties_.triangle_slack = static_cast<Cost>(std::ceil(multiplier_));
  choose_form();
}

PointDistances::PointDistances(std::span<const Cell> cells, Moves moves, const Units& units,
                               const TravelProperties& properties)
    : multiplier_(moves == Moves::eight ? 1 : units.per_length),
      units_(units),
      properties_(properties) {
  ruler_.norm = Ruler::Norm::chebyshev;
  if (moves == Moves::four) ruler_.norm = Ruler::Norm::manhattan;
  if (moves == Moves::eight) ruler_.norm = Ruler::Norm::octile;
  std::vector<double> coordinates;
  coordinates.reserve(2 * cells.size());
  for (const Cell cell : cells) {
    coordinates.push_back(cell.x);
    coordinates.push_back(cell.y);
  }
  keep(std::move(coordinates));
  choose_form();
}

void PointDistances::choose_form() {
  if (dimensions_ != 2) return;
  const bool is_euclidean = ruler_.norm == Ruler::Norm::euclidean;
  if (ruler_.rounding == Ruler::Rounding::none) {
    if (is_euclidean) form_ = Form::euclidean;
    if (ruler_.norm == Ruler::Norm::manhattan) form_ = Form::manhattan;
  } else if (is_euclidean && ruler_.rounding == Ruler::Rounding::nearest &&
             multiplier_ == std::floor(multiplier_)) {
    form_ = Form::rounded_euclidean;
    whole_multiplier_ = static_cast<Cost>(multiplier_);
  }
}

Cost PointDistances::any_cost(int a, int b) const {
  return static_cast<Cost>(length(a, b) * multiplier_);
}

PointDistances PointDistances::among(std::span<const int> nodes) const {
  const auto rows_of = [&](const std::vector<double>& table, std::ptrdiff_t width) {
    std::vector<double> rows;
    for (const int node : nodes) {
      rows.insert(rows.end(), table.begin() + node * width, table.begin() + (node + 1) * width);
    }
    return rows;
  };
  PointDistances some = *this;
  some.keep(rows_of(*store_, dimensions_));
  if (angles_) some.angles_ = std::make_shared<const std::vector<double>>(rows_of(*angles_, 2));
  return some;
}

void PointDistances::keep(std::vector<double> coordinates) {
  size_ = static_cast<int>(coordinates.size() / dimensions_);
  store_ = std::make_shared<const std::vector<double>>(std::move(coordinates));
  points_ = store_->data();
}

double PointDistances::geographic_length(int a, int b) const {
  if (a == b) return 0;
  const double* p = &(*angles_)[2 * static_cast<std::size_t>(a)];
  const double* q = &(*angles_)[2 * static_cast<std::size_t>(b)];
  const double across = std::cos(p[1] - q[1]);
  const double cosine =
      ((1 + across) * std::cos(p[0] - q[0]) - (1 - across) * std::cos(p[0] + q[0])) / 2;
  return std::trunc(kEarthRadius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

}  // namespace gridtour
