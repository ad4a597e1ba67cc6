// A bound where tasks may be left out: the moats of Goemans and Williamson (1995), grown around the
// clusters that a minimum spanning tree joins. Moats do not overlap, and a route must cross a
// cluster's moat to serve anything in it. So each cluster costs its moat and what lies within, or
// else all its prizes. It needs no triangle inequality. O(n log n), and then O(n) for each price.
#pragma once

#include <vector>

#include "problem/distances.hpp"
#include "problem/problem.hpp"

namespace gridtour::vrp {

class Moats {
 public:
  /// The tree, or forest, is over all the nodes.
  Moats(const Problem& problem, std::vector<Edge> tree);

  /// No solution has a lower sum of its lost prizes and `price` times its length.
  [[nodiscard]] double bound(double price) const;

 private:
  struct Cluster {
    double prizes = 0;
    double crossings = 0;  ///< The moat's width, times how often it must be crossed.
    int parent = kNone;
    bool has_start = false;
    bool has_end = false;
  };

  std::vector<Cluster> clusters_;  // Each before its parent.
};

}  // namespace gridtour::vrp
