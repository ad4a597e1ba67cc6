// Subgradient steps for the Held-Karp bound.
//
// Plain steps move one node at a time, and take for ever where many must move together: a cluster,
// or a dead end, whose penalties should fall all the way in. So whole branches of the spanning tree
// move as well, each by the excess of its nodes, and by as much as the gap between the edge that it
// hangs by and the next lightest. In open ground those gaps are small; in a corridor they are not.
#pragma once

#include <span>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour {

struct Pace {
  double first_size;
  double last_size;  ///< Times the number of steps.
  double sway;       ///< The share of a step by which whole branches move.
  float memory;      ///< The share of a node's direction that it keeps from the last step.
};
/// In open ground, branches that move much only add noise.
inline constexpr Pace kOpenGroundPace{0.25, 0.5, 0.1, 0.65F};
inline constexpr Pace kCorridorPace{0.3, 1, 0.3, 0.5F};

class PenaltySteps {
 public:
  /// `tree` holds the numbers of the edges of the lightest tree under the penalties. Finding the
  /// branches' gaps costs as much as ten steps, so `sways` may forgo it.
  PenaltySteps(std::span<const Edge> edges, std::span<const int> tree,
               std::span<const double> penalties, const Pace& pace, bool sways);

  /// `excess` is each node's degree less two. `size` is a share of the distances around a node.
  void take(std::span<const int> excess, double size, std::span<double> penalties);

 private:
  struct Branch {
    int node = 0;
    int parent = 0;   // Its place in `branches_`.
    float stem = 0;   // The cost of the edge to the parent.
    float reach = 0;  // How far the node moves alone,
    float sway = 0;   // and with all that hangs from it.
    float drift = 0;  // Its excess, smoothed over the last steps.
  };

  void find_sways(std::span<const Edge> edges, std::span<const double> penalties,
                  std::span<const int> places);

  Pace pace_;
  std::vector<Branch> branches_;  // Parents come first.
  std::vector<double> sums_;
};

}  // namespace gridtour
