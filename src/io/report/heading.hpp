#pragma once

#include <gridtour/plan.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "job/stops.hpp"

namespace gridtour::io {

/// The target's own yaw, or else the heading on arrival. Where the agent has not moved yet, that is
/// the heading on leaving. `side` is a cell's.
inline std::optional<double> yaw_at(const Plan& plan, const Route& route, const Stop& stop,
                                    double side) {
  if (const std::optional<double> own = own_yaw_at(plan, stop)) return own;
  const std::vector<Point>& path = route.path;
  if (stop.step < 0 || stop.step >= std::ssize(path) || path.size() < 2) return std::nullopt;
  // An agent that waits keeps its heading.
  std::size_t step = stop.step;
  while (step > 0 && path[step] == path[step - 1]) --step;
  if (step == 0) step = std::ranges::adjacent_find(path, std::not_equal_to()) - path.begin() + 1;
  if (step >= path.size()) return std::nullopt;
  // Counted in cells, the step is free of the noise in differences of decimal positions.
  const auto cells = [&](double metres) { return static_cast<double>(std::lround(metres / side)); };
  return std::atan2(cells(path[step].y - path[step - 1].y), cells(path[step].x - path[step - 1].x));
}

}  // namespace gridtour::io
