// Tight clusters that lie far apart. Local search rarely changes the order in which a tour takes
// them, so that order is found on one node from each.
#pragma once

#include <vector>

#include "order/tsp/shape.hpp"
#include "problem/distances.hpp"

namespace gridtour {

class Clusters {
 public:
  /// Neighbours that are at most `reach` apart share a cluster. A fixed end has one of its own.
  Clusters(const TourShape& shape, const NeighbourLists& neighbours, Cost reach);

  /// One node of each cluster.
  [[nodiscard]] const std::vector<int>& leaders() const { return leaders_; }
  /// The route's shape among the leaders, by their places in that list.
  [[nodiscard]] const TourShape& shape() const { return shape_; }
  /// Takes the clusters in the order of `coarse`, and the nodes of each as `route` does.
  [[nodiscard]] std::vector<int> reorder(std::vector<int> route,
                                         const std::vector<int>& coarse) const;

 private:
  std::vector<int> numbers_;  // Each node's cluster.
  std::vector<int> leaders_;
  TourShape shape_;
};

}  // namespace gridtour
