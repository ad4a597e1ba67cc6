#pragma once

#include "problem/distances.hpp"

namespace gridtour {

/// Exact distances one at a time, for the greedy strategies.
class Finder {
 public:
  /// The load of a node at which nothing waits.
  static constexpr Load kNothing = kUnlimited + 1;

  virtual ~Finder() = default;

  /// Sets the lightest load that waits at a node. At first nothing waits anywhere.
  virtual void set_load(int node, Load lightest) = 0;
  /// The nearest node whose load is at most `room`, ties going by rank; kNone if there is none.
  virtual Neighbour nearest(int from, Load room) = 0;
  virtual Cost distance(int from, int to) = 0;
};

}  // namespace gridtour
