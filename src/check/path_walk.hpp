#pragma once

#include <gridtour/plan.hpp>

#include <cstdint>

#include "check/floor.hpp"
#include "check/places.hpp"

namespace gridtour::checking {

/// Walks a route's path step by step. Lengths are in cells, from the path's beginning. Throws
/// Faults.
class PathWalk {
 public:
  PathWalk(const Floor& floor, const Route& route) : floor_(floor), route_(route) {}

  /// Walks on to the stop with this index, which must be on `cell`.
  double length_to_stop(std::size_t index, Cell cell);

  /// Walks what follows the last stop.
  double whole_length(const AgentEnds& agent);

 private:
  void walk_to(std::int64_t step);

  const Floor& floor_;
  const Route& route_;
  std::int64_t step_ = 0;
  double length_ = 0;
};

}  // namespace gridtour::checking
