// Nearest-first and the given order, under rules or among dead ends. An agent takes the first task
// after which it could still finish: serve what it has begun, unload, and reach its end.
#pragma once

#include <span>

#include "base/budget.hpp"
#include "problem/finder.hpp"
#include "problem/solution.hpp"

namespace gridtour {

struct GreedyTravel {
  Finder& finder;
  std::span<const int> ranks;         ///< The finder's, for ties.
  std::span<const Neighbour> depots;  ///< Each node's nearest; empty if there is none.
  Measure at_least;
  std::function<std::vector<Neighbour>(int node)> from;  ///< The distances from one node to all,
  std::function<std::vector<Neighbour>(int node)> to;    ///< and from all to one.
};

/// Tasks that fit nowhere, or that are left when the cutoff is due, are left out. There are no
/// routes if an idle agent cannot keep the rules. `sequence` is as for `given_order`.
Itineraries greedy_under_rules(const Problem& problem, Strategy strategy,
                               std::span<const int> sequence, const GreedyTravel& travel,
                               Cutoff& cutoff);

}  // namespace gridtour
