// Shortest augmenting paths for the assignment problem (Jonker and Volgenant, 1987). O(n^2) each.
#pragma once

#include <cstdint>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour::atsp {

/// What an assignment knows of one node.
struct AssignedNode {
  int successor = kNone;
  int predecessor = kNone;
  Cost leaving = 0;  ///< Its two duals.
  Cost entering = 0;
  std::uint64_t banned = 0;  ///< Among up to 64 nodes: a bit for each that may not follow it.
};

class Augmenter {
 public:
  explicit Augmenter(const CostMatrix& costs)
      : costs_(costs), far_(costs.size()), via_(costs.size()), order_(costs.size()) {}

  /// Gives a node a successor, and others new ones. Returns what that adds to the cost; if that
  /// would be more than `most`, it returns some larger value and changes nothing.
  Cost augment(std::span<AssignedNode> nodes, int first, Cost most);

 private:
  const CostMatrix& costs_;
  std::vector<Cost> far_;
  std::vector<int> via_;
  std::vector<int> order_;  // The settled nodes, and then the others.
};

}  // namespace gridtour::atsp
