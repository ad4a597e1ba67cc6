#pragma once

#include <vector>

#include "problem/problem.hpp"

namespace gridtour {

/// Tasks that carry nothing and have the same places, such as two picks from one bin. Under the
/// triangle inequality it is never worse to serve them together, so one stands for all.
class Twins {
 public:
  /// Leaves only the first of each set of twins in the problem.
  explicit Twins(Problem& problem);

  /// Turns itineraries of the smaller problem into ones of the whole.
  void restore(std::vector<Itinerary>& itineraries) const;

 private:
  std::vector<std::vector<int>> tasks_;  // For each task that is left, those that it stands for.
};

}  // namespace gridtour
