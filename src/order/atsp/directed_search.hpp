// Iterated local search for a directed tour. Its main move exchanges three arcs and reverses
// nothing (Kanellakis and Papadimitriou, 1980); a short stretch may also be turned round, at the
// price of its arcs the other way. Kicks are double bridges between near nodes, accepted as in
// annealing. Memory is linear; practical to a hundred thousand nodes.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"

namespace gridtour::atsp {

struct DirectedGraph {
  const NeighbourLists& arcs;  ///< The most promising that leave each node.
  /// The cost if it is under `limit`, else a value from `limit` up.
  std::function<Cost(int from, int to, Cost limit)> below;
};

struct PricedTour {
  std::vector<int> nodes;
  Cost cost = kUnreachable;
};

/// Descends, and then kicks this often or until the deadline, whichever comes first, unless the
/// cost is down to `goal`. A tour with a kUnreachable arc is returned as it is, at that cost.
PricedTour improved_tour(const DirectedGraph& graph, std::vector<int> tour, std::int64_t kicks,
                         Cost goal, const Budget& budget);

}  // namespace gridtour::atsp
