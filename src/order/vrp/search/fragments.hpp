// Orders tasks for a first plan. Where loads need several trips, these are built by the savings
// method (Clarke and Wright, 1964), and elsewhere paths are built from the shortest edges up; both
// look at near pairs only. O(n log n), at any size.
#pragma once

#include <span>
#include <vector>

#include "order/vrp/search/nearby.hpp"
#include "problem/graph_search.hpp"

namespace gridtour::vrp {

/// Keeps its tables from one call to the next, so that each takes time by its own tasks alone.
class Fragments {
 public:
  using Path = std::vector<int>;

  Fragments(const NeighbourLists& neighbours, std::span<const Surroundings> around)
      : neighbours_(neighbours),
        around_(around),
        firsts_(neighbours.size(), kNone),
        search_(neighbours) {}

  /// Paths that hold each task once, none with more load than `capacity`, each followed by a near
  /// one. The tasks have one place each, in one region. The first path is near the node `from`.
  std::vector<Path> chain(const Problem& problem, Load capacity, int from);

 private:
  std::vector<Edge> ranked_pairs(const Problem& problem, bool by_savings);
  std::vector<Path> in_nearest_order(std::vector<Path> paths, std::span<const int> nodes, int from);

  const NeighbourLists& neighbours_;
  std::span<const Surroundings> around_;
  std::vector<int> firsts_;  // For each node, the head of a chain of items. kNone between calls.
  GraphSearch search_;
};

/// Whether the loads are more than one trip can carry.
bool needs_several_trips(const Problem& problem, Load capacity);

}  // namespace gridtour::vrp
