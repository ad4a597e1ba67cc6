// The assignment relaxation of a directed tour: each node has one successor, but there may be
// several loops. Shortest augmenting paths (Jonker and Volgenant, 1987): O(n^3) at worst, and
// mostly far less.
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
