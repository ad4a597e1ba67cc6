// A job as order sees it: node numbers in place of positions, and only what can be served.
#pragma once

#include <gridtour/job.hpp>

#include <span>
#include <vector>

#include "problem/cost.hpp"

namespace gridtour {

struct CompiledAgent {
  int start = kNone;   ///< kNone: it begins at its first task. Never kNone if there is a depot.
  int end = kNone;     ///< kNone: it ends anywhere, unless it loops.
  bool loops = false;  ///< It has no start, and returns to its first task.
  Load capacity = kUnlimited;
  int region = 0;
};

/// Nodes of different regions have no way between them. Each task has a place in the region of a
/// agent that can carry its load (with a depot in that region, unless the load is 0). Tasks,
/// depots, starts and ends may share nodes.
struct Problem {
  std::vector<CompiledAgent> agents;
  std::vector<int> depots;
  Objective objective = Objective::total;
  std::vector<Load> loads;           ///< For each task; all 0 if there is no depot.
  std::vector<int> place_starts{0};  ///< Where each task's places begin in `place_nodes`.
  std::vector<int> place_nodes;
  std::vector<int> regions;  ///< For each node.

  [[nodiscard]] int tasks() const { return static_cast<int>(loads.size()); }
  /// The nodes at which a task can be served: one or more.
  [[nodiscard]] std::span<const int> places(int task) const {
    return {place_nodes.data() + place_starts[task], place_nodes.data() + place_starts[task + 1]};
  }
  [[nodiscard]] bool has_choices() const { return place_nodes.size() > loads.size(); }
  void add_task(std::span<const int> nodes, Load load) {
    place_nodes.insert(place_nodes.end(), nodes.begin(), nodes.end());
    place_starts.push_back(static_cast<int>(place_nodes.size()));
    loads.push_back(load);
  }
};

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
  std::vector<Itinerary> itineraries;  ///< One for each agent.
  Cost bound = 0;                      ///< No solution's objective value is lower.
};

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
