// Cuts a plan into parts that can be improved independently: groups of trips that lie near each
// other. The total is the sum over the parts. O(n) to cut and to join.
#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour::vrp {

/// A problem of its own, in the whole problem's node numbers. Tasks that are
/// near each other have near numbers. Each run of consecutive trips has an agent to itself.
struct Part {
  Problem problem;
  Itineraries plan;
  std::vector<int> tasks;  ///< Their numbers in the whole problem.
};

class Partition {
 public:
  /// With a count of 1, the part has the same agents as the problem. Tasks that the plan leaves
  /// out go to the first part. Under rules, no route is cut.
  Partition(const Problem& problem, std::span<const Itinerary> plan,
            const NeighbourLists& neighbours, int count, Random& random);

  [[nodiscard]] const Part& part(int index) const { return parts_[index]; }

  /// The whole plan, from one for each part.
  [[nodiscard]] Itineraries join(std::span<const Itineraries> plans) const;

 private:
  /// A run of one agent's trips, in one part.
  struct Piece {
    int agent = 0;
    int part = 0;
    int stand_in = 0;   ///< The part's agent.
    int depot = kNone;  ///< Where the next piece begins.
  };

  const Problem& problem_;
  std::vector<Part> parts_;
  std::vector<Piece> pieces_;
};

}  // namespace gridtour::vrp
