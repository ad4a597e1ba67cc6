// What the moves of one route search share.
#pragma once

#include <algorithm>
#include <vector>

#include "base/random.hpp"
#include "order/vrp/search/annealing_run.hpp"
#include "order/vrp/search/nearby.hpp"
#include "order/vrp/search/routes.hpp"

namespace gridtour::vrp {

/// All trips leave one depot and return to it, and it does not matter who makes them.
inline bool trips_are_alike(const Problem& problem) {
  if (problem.depots().size() != 1) return false;
  if (balances_routes(problem)) return false;
  const int depot = problem.depots().front();
  return std::ranges::count(problem.loads(), 0) == 0 &&
         std::ranges::all_of(problem.agents(), [&](const CompiledAgent& agent) {
           return agent.start == depot && agent.capacity == problem.agents().front().capacity;
         });
}

inline bool lies_in_one_region(const Problem& problem, std::span<const Surroundings> around) {
  const int region = problem.agents().front().region;
  return std::ranges::count(problem.agents(), region, &CompiledAgent::region) ==
             std::ssize(problem.agents()) &&
         std::ranges::all_of(problem.place_nodes(),
                             [&](int node) { return around[node].region == region; });
}

inline constexpr int kNearTasks = 32;

template <Distances D, RouteModel M>
struct SearchState {
  SearchState(const AnnealingRun& run, D& distances)
      : problem(run.problem),
        around(run.around),
        near(problem, run.neighbours, kNearTasks),
        penalty_terms{run.cooling.may_overload, run.overload_weight},
        routes(problem, run.plan, distances, penalty_terms),
        random(run.budget.seed),
        typical_leg(run.cooling.typical_leg),
        excess_weight(problem.objective() == Objective::finish ? 0 : run.cooling.excess_weight),
        alike(!M::kJudgesPositions && trips_are_alike(problem)),
        one_region(lies_in_one_region(problem, around)) {}

  /// What the search minimises.
  Cost energy() {
    return routes.total() + excess_weight * routes.excess() + routes.left_out().price() +
           routes.model().penalty();
  }

  /// What it adds to the energy to lengthen a trip.
  [[nodiscard]] Cost price(int trip, Cost change) const {
    if (excess_weight == 0) return change;
    const Cost spare = routes.limit() - routes.route(routes.trip(trip).agent).length;
    return change + excess_weight * std::max(Cost{0}, change - std::max(Cost{0}, spare));
  }

  [[nodiscard]] const CompiledAgent& agent_of(int trip) const {
    return problem.agents()[routes.trip(trip).agent];
  }

  [[nodiscard]] bool can_reach(int trip, int node) const {
    return one_region || agent_of(trip).region == around[node].region;
  }

  /// The index into the problem's `place_nodes` of where a task is, or last was.
  [[nodiscard]] int place_of(int task) const {
    int place = problem.place_starts()[task];
    while (problem.place_nodes()[place] != routes.stop(task).node) ++place;
    return place;
  }

  void begin_step() {
    removed.clear();
    gaps.clear();
    touched.clear();
    moved.clear();
  }

  void touch(int trip) {
    if (std::ranges::find(touched, trip) == touched.end()) touched.push_back(trip);
  }

  bool chance(double probability) { return random.fraction() < probability; }

  const Problem& problem;
  std::span<const Surroundings> around;
  NearTasks near;
  PenaltyTerms penalty_terms;
  Routes<D, M> routes;
  Random random;
  Cost typical_leg;
  Cost excess_weight;  ///< The extra price of length over the routes' limit.
  bool alike;
  bool one_region;

  std::vector<int> removed;  ///< The tasks that wait for a place.
  std::vector<int> gaps;     ///< The stops that a removed string followed.
  std::vector<int> touched;  ///< The trips whose ends are tried for each waiting task.
  std::vector<int> moved;    ///< Under rules: the tasks that have moved as part of a run.
};

}  // namespace gridtour::vrp
