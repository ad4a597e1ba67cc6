// How a battery gets far: a shortest path over the depots, with no leg beyond the range.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "order/vrp/rules/rule_state.hpp"

namespace gridtour::vrp {

class Hops {
 public:
  explicit Hops(RuleRoutes& routes) : routes_(routes), depots_(routes.problem().depots()) {}

  /// Appends the visits to depots on the way between two nodes. False if there is no such way.
  bool append(int from, int to, double range, Itinerary& visits);

 private:
  /// For each depot, its distance, and the index of the one before it.
  const std::vector<Neighbour>& tree_from(int node, Cost limit);

  RuleRoutes& routes_;
  const std::vector<int>& depots_;
  std::map<std::pair<int, Cost>, std::vector<Neighbour>> trees_;
};

}  // namespace gridtour::vrp
