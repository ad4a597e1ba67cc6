// The assignment relaxation of a directed tour: each node has one successor, but there may be
// several loops. The nodes get theirs in turn, each by one shortest augmenting path, starting from
// duals of 0: O(n^3) at worst. The result gives a bound, reduced costs, and loops to patch into a
// first tour.
#pragma once

#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"

namespace gridtour::atsp {

struct Assignment {
  std::vector<int> successors;
  Cost cost = 0;  ///< A bound on any tour.
  /// What each arc adds to that, at least: every tour costs `cost` more than it does in these.
  CostMatrix reduced{0};
};

/// Some tour must avoid every kUnreachable arc. Absent if the budget is spent first.
std::optional<Assignment> assign(const CostMatrix& costs, const Budget& budget);

Cost cost_of_tour(const CostMatrix& costs, std::span<const int> tour);

/// Joins the loops into a tour, the smallest first, each where that adds least (Karp, 1979).
std::vector<int> patched_tour(const CostMatrix& costs, std::vector<int> successors);

}  // namespace gridtour::atsp
