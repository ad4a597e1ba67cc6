#pragma once

#include <vector>

#include "problem/solution.hpp"

namespace gridtour {

/// Tasks that carry nothing and have the same places, such as two picks from one bin. Under the
/// triangle inequality it is never worse to serve them together, so one stands for all.
class Twins {
 public:
  explicit Twins(const Problem& problem);

  /// The first of each set of twins, and all other tasks: those of the smaller problem.
  [[nodiscard]] const std::vector<int>& kept() const { return kept_; }

  /// Turns itineraries of the smaller problem into ones of the whole.
  void restore(Itineraries& itineraries) const;

 private:
  std::vector<int> kept_;
  std::vector<int> next_twins_;  // For each task of the whole; kNone after the last.
};

}  // namespace gridtour
