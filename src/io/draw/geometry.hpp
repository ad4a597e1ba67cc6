// Points as vectors on the page, where y runs down.
#pragma once

#include <gridtour/map.hpp>

#include <cmath>
#include <vector>

namespace gridtour::draw {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
inline double length_of(Point a) { return std::sqrt(a.x * a.x + a.y * a.y); }
inline Point right_of(Point heading) { return {-heading.y, heading.x}; }

/// The line moved to its own right, so that the ways out and back lie side by side.
inline std::vector<Point> in_right_lane(const std::vector<Point>& line, double offset) {
  std::vector<Point> lane;
  Point last_side;
  for (std::size_t k = 1; k < line.size(); ++k) {
    const Point leg = line[k] - line[k - 1];
    if (leg == Point{}) continue;
    const Point side = right_of(leg) * (1 / length_of(leg));
    const double cosine = side.x * last_side.x + side.y * last_side.y;
    if (!lane.empty() && cosine > -0.5) {
      lane.back() = line[k - 1] + (side + last_side) * (offset / (1 + cosine));
    } else {
      lane.push_back(line[k - 1] + side * offset);
    }
    lane.push_back(line[k] + side * offset);
    last_side = side;
  }
  return lane;
}

}  // namespace gridtour::draw
