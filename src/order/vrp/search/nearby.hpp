// What lies near each node and each task: the lists that keep the route search local.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "problem/distances.hpp"
#include "problem/problem.hpp"

namespace gridtour::vrp {

/// What is nearest to a node along the neighbour lists; kNone where there is nothing.
struct Surroundings {
  int region = 0;
  int depot = kNone;  ///< A node.
  int agent = kNone;  ///< By its start or its end.
  Cost to_depot = 0;
  Cost from_depot = 0;
};

/// `nearest_depots` is optional.
std::vector<Surroundings> survey(const Problem& problem, const NeighbourLists& neighbours,
                                 std::span<const Neighbour> nearest_depots, const Measure& measure);

/// A task, if it is served at this node.
struct NearTask {
  int task = 0;
  int node = 0;
  Cost cost = 0;
};

/// For each place of each task, other tasks nearby, nearest first. With windows, time counts too.
class NearTasks {
 public:
  NearTasks(const Problem& problem, const NeighbourLists& neighbours, int most);

  /// `place` is an index into the problem's `place_nodes`.
  std::span<const NearTask> operator[](int place) const {
    return {entries_.data() + starts_[place], entries_.data() + starts_[place + 1]};
  }

 private:
  void keep_nearest_in_time(std::span<const Span> windows, int task, int most);

  std::vector<std::size_t> starts_{0};
  std::vector<NearTask> entries_;
};

}  // namespace gridtour::vrp
