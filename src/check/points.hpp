// Distances where there is no map, stated a second time so as to catch the planner's faults.
#pragma once

#include <gridtour/job.hpp>

#include <cstddef>

namespace gridtour::checking {

inline std::size_t axes_of(const Position& point) { return point.more.size() + 2; }

inline double coordinate_of(const Position& point, std::size_t axis) {
  if (axis >= 2) return point.more[axis - 2];
  return axis == 0 ? point.x : point.y;
}

/// The points have the same number of axes.
double point_distance(Metric metric, const Position& a, const Position& b);

/// Whether a plan's position is this point, give or take rounding.
bool is_rounding_of(const Position& at, const Position& point);

}  // namespace gridtour::checking
