// Proves the shortest closed tour through all nodes of a matrix.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"

namespace gridtour {

struct ProofTask {
  CostMatrix costs;  ///< From 0 up; the triangle inequality need not hold.
  std::optional<std::pair<int, int>> fixed{};  ///< An edge that every tour must use.
  std::vector<int> tour{};                     ///< The best tour known. It uses the fixed edge.
  /// Every tour's cost is a multiple of this; the provers also find the entries' common divisor.
  Cost granularity = 1;
  /// A tour counts as proved once the bound is within this share of its cost.
  double tolerance = 0;
  /// Give up after about this many microseconds' worth of counted work. Absent: never.
  std::optional<std::int64_t> work_limit{};
};

struct Proof {
  std::vector<int> tour;  ///< No worse than the task's.
  Cost cost = 0;
  Cost bound = 0;  ///< No tour costs less, whether or not the proof was finished.
  bool finished = false;
};

/// Picks the subset programme, 1-tree branch and bound, or branch and cut, to suit the size.
Proof prove_tour(const ProofTask& task, const Budget& budget);

}  // namespace gridtour
