#pragma once

#include <optional>
#include <vector>

#include "problem/problem.hpp"

namespace gridtour {

struct Visit {
  int task = kNone;  ///< kNone: unload at a depot.
  int node = 0;
  bool operator==(const Visit&) const = default;
};

/// What an agent does between its start and its end.
using Itinerary = std::vector<Visit>;
/// One for each agent.
using Itineraries = std::vector<Itinerary>;

struct Solution {
  Itineraries itineraries;  ///< None if not even idle agents were found to keep the rules.
  Cost bound = 0;  ///< No solution that serves `most_served` tasks, or all, has a lower value.
  /// Set if it is proved that no solution serves more. Only a required task counts as unserved.
  std::optional<int> most_served{};
  /// Stands in for `bound` where prizes or times make the value no whole number of units.
  std::optional<double> exact_bound{};
  bool has_fewest_agents = false;  ///< It is proved that fewer cannot serve as many.
};

/// The tasks that no route serves, without their deliveries.
inline std::vector<int> left_out_by(const Problem& problem,
                                    std::span<const Itinerary> itineraries) {
  std::vector<bool> is_served(problem.tasks());
  for (const Itinerary& itinerary : itineraries) {
    for (const Visit& visit : itinerary) {
      if (visit.task != kNone) is_served[visit.task] = true;
    }
  }
  std::vector<int> tasks;
  for (int task = 0; task < problem.tasks(); ++task) {
    if (!is_served[task] && !problem.ties().is_delivery(task)) tasks.push_back(task);
  }
  return tasks;
}

/// Calls `leg(from, to)` for each leg of an agent's route, in order.
template <class Leg>
void for_each_leg(const CompiledAgent& agent, const Itinerary& itinerary, Leg&& leg) {
  int here = agent.start;
  for (const Visit& visit : itinerary) {
    if (here != kNone) leg(here, visit.node);
    here = visit.node;
  }
  if (here == kNone) return;
  if (agent.end != kNone) leg(here, agent.end);
  if (agent.loops) leg(here, itinerary.front().node);
}

}  // namespace gridtour
