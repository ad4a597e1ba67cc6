// The course of a route search: a first plan, then rounds of annealing at falling temperatures.
#pragma once

#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "order/vrp/search/annealing_run.hpp"
#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour {

struct RouteSearchInput {
  const Problem& problem;
  /// About 20 or more for each node, all in its region, and connected within each region.
  const NeighbourLists& neighbours;
  /// A valid plan to begin with; optional. Under rules it may leave tasks out.
  Itineraries first{};
  /// Shortens a sequence of nodes, whose first and last stay; optional. Only the calling thread
  /// uses it.
  std::function<void(std::vector<int>& nodes)> polish{};
  /// Scales the counted work, where there is no deadline.
  double work_factor = 1;
  /// For each node, the nearest depot that it leads to. Optional on two-way floor.
  std::vector<Neighbour> nearest_depots{};
};

namespace vrp {

/// All that the rounds need of the distances and of the route model.
struct Operations {
  Measure measure;   ///< For the calling thread,
  Measure estimate;  ///< as is this, which takes no search, and may be too low.
  std::function<AnnealingResult(const AnnealingRun& run, int worker)> anneal;
  bool searches = false;   ///< Distances are searched for, which makes steps slower.
  bool has_rules = false;  ///< The model judges positions, and may leave tasks out.
};

Itineraries search_in_rounds(const RouteSearchInput& input, const Budget& budget,
                             const Operations& operations);

}  // namespace vrp
}  // namespace gridtour
