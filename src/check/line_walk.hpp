#pragma once

#include <gridtour/plan.hpp>

#include <cstdint>
#include <optional>

#include "check/floor.hpp"

namespace gridtour::checking {

/// Follows a smooth path. Its costs are those of the grid, which it does not show, so each leg is
/// only held to cost no more. Costs are in cells. Throws Faults.
class LineWalk {
 public:
  LineWalk(const Floor& floor, const Route& route, bool cut_corners);

  /// Walks on to the stop with this index, which must be on `cell`. The steps there cost `cost`.
  void walk_to_stop(std::size_t index, Cell cell, double cost);
  /// Walks what follows the last stop: a loop's closing leg, or nothing.
  void finish(bool loops, double cost);

 private:
  void walk_to(std::int64_t step, double cost);
  [[nodiscard]] double cost_of_step() const;

  const Floor& floor_;
  const Route& route_;
  bool cut_corners_;
  std::int64_t step_ = 0;
  double cost_ = 0;
};

/// Throws a Fault if the route gives a `length` that is not its path's. `unit` is a cell's.
void require_own_length(const Floor& floor, const Route& route, double unit);

}  // namespace gridtour::checking
