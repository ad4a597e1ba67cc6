// How a battery gets far: a shortest path over the depots, with no leg beyond the range.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour {

class Hops {
 public:
  /// As `Distances::below`.
  using Below = std::function<Cost(int from, int to, Cost limit)>;

  Hops(std::span<const int> depots, Below below) : depots_(depots), below_(std::move(below)) {}

  /// Appends the visits to depots on the way between two nodes. False if there is no such way.
  bool append(int from, int to, double range, Itinerary& visits);

 private:
  /// For each depot, its distance, and the index of the one before it.
  const std::vector<Neighbour>& tree_from(int node, Cost limit);

  std::span<const int> depots_;
  Below below_;
  std::map<std::pair<int, Cost>, std::vector<Neighbour>> trees_;
};

}  // namespace gridtour
