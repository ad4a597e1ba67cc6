#pragma once

#include <gridtour/job.hpp>

#include <memory>
#include <vector>

#include "problem/distances.hpp"
#include "problem/travel_properties.hpp"
#include "travel/distances/ruler.hpp"
#include "travel/distances/units.hpp"

namespace gridtour {

/// Distances by a closed form, between points or between cells of open ground.
class PointDistances {
 public:
  static constexpr bool kSearches = false;

  /// The coordinates are listed one node after another. The units leave room for `trips` round
  /// trips, or one for each node if that is more, and for `horizon`: see `units_for`.
  PointDistances(std::vector<double> coordinates, int dimensions, Metric metric, int trips = 0,
                 double horizon = 0);
  /// Cells under a rule with a closed form, in the units of their grid.
  PointDistances(std::span<const Cell> cells, Moves moves, const Units& units,
                 const TravelProperties& properties);

  /// The distances among some of the nodes, in the same units.
  [[nodiscard]] PointDistances among(std::span<const int> nodes) const;

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const Units& units() const { return units_; }
  [[nodiscard]] const TravelProperties& properties() const { return properties_; }
  /// The commonest forms are spelt out, so that they are small enough to inline.
  [[gnu::always_inline]] Cost operator()(int a, int b) const {
    if (form_ == Form::other) return any_cost(a, b);
    const double across = points_[2 * std::ptrdiff_t{a}] - points_[2 * std::ptrdiff_t{b}];
    const double down = points_[2 * std::ptrdiff_t{a} + 1] - points_[2 * std::ptrdiff_t{b} + 1];
    if (form_ == Form::manhattan) {
      return static_cast<Cost>((std::abs(across) + std::abs(down)) * multiplier_);
    }
    const double straight = std::sqrt(across * across + down * down);
    if (form_ == Form::euclidean) return static_cast<Cost>(straight * multiplier_);
    return Ruler::nearest_whole(straight) * whole_multiplier_;
  }
  [[nodiscard, gnu::always_inline]] Cost below(int a, int b, Cost /*limit*/) const {
    return (*this)(a, b);
  }
  [[nodiscard]] Cost at_least(int a, int b) const { return (*this)(a, b); }
  [[nodiscard, gnu::always_inline]] Cost estimate(int a, int b) const { return (*this)(a, b); }

  /// The distance before it is scaled.
  [[nodiscard]] double length(int a, int b) const {
    if (angles_) return geographic_length(a, b);
    const double* p = point(a);
    const double* q = point(b);
    return ruler_.length(dimensions_, [&](int k) { return p[k] - q[k]; });
  }

  /// Where the nodes lie for a spatial index. Geographic ones lie on a sphere, in kilometres.
  [[nodiscard]] int dimensions() const { return dimensions_; }
  [[nodiscard]] const double* point(int node) const {
    return points_ + static_cast<std::ptrdiff_t>(node) * dimensions_;
  }
  /// No two nodes whose points differ by at least `gap(k)` in each coordinate cost less.
  template <class Gap>
  [[nodiscard]] Cost cost_of_gap(Gap&& gap) const {
    return static_cast<Cost>(ruler_.length(dimensions_, gap) * multiplier_);
  }
  [[nodiscard]] bool is_slow() const { return angles_ != nullptr || dimensions_ > 3; }

 private:
  /// All but `other` are in the plane.
  enum class Form : std::uint8_t { other, manhattan, euclidean, rounded_euclidean };

  void choose_form();
  [[nodiscard, gnu::pure]] Cost any_cost(int a, int b) const;
  void keep(std::vector<double> coordinates);
  [[nodiscard]] double geographic_length(int a, int b) const;

  std::shared_ptr<const std::vector<double>> store_;
  std::shared_ptr<const std::vector<double>> angles_;  // Latitudes and longitudes, in radians.
  const double* points_ = nullptr;
  int dimensions_ = 2;
  int size_ = 0;
  Ruler ruler_;
  Form form_ = Form::other;
  double multiplier_ = 1;
  Cost whole_multiplier_ = 1;
  Units units_;
  TravelProperties properties_ = kTwoWay;
};

}  // namespace gridtour
