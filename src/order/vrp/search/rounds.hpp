// The course of a trip search: a first plan, then rounds of annealing at falling temperatures.
#pragma once

#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "order/vrp/search/annealing_run.hpp"
#include "problem/distances.hpp"
#include "problem/problem.hpp"

namespace gridtour {

struct TripSearchInput {
  const Problem& problem;
  /// About 20 or more for each node, all in its region, and connected within each region.
  const NeighbourLists& neighbours;
  /// A valid plan to begin with; optional.
  std::vector<Itinerary> first{};
  /// Shortens a sequence of nodes, whose first and last stay; optional. Only the calling thread
  /// uses it.
  std::function<void(std::vector<int>& nodes)> polish{};
  /// Scales the counted work, where there is no deadline.
  double effort = 1;
};

namespace vrp {

/// All that the rounds need of the distances.
struct Engine {
  Measure measure;   ///< For the calling thread,
  Measure estimate;  ///< as is this, which takes no search, and may be too low.
  std::function<AnnealingResult(const AnnealingRun& run, int worker)> anneal;
  bool searches = false;  ///< Distances are searched for, which makes steps slower.
};

std::vector<Itinerary> search_in_rounds(const TripSearchInput& input, const Budget& budget,
                                        const Engine& engine);

}  // namespace vrp
}  // namespace gridtour
