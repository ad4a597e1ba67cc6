// Every estimate of how long work takes, and of how much of it a job of some size deserves. Times
// are those of a 2 GHz core. They choose among methods and share out a time limit; none decides
// whether an answer is right. With no time limit they are part of what a seed's plan depends on.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace gridtour::effort {

// Travel.

/// One search of a map's floor.
inline double flood_microseconds(double cells, int directions, bool has_terrain) {
  return 0.002 * directions * (has_terrain ? 5 : 1) * cells;
}
inline constexpr std::size_t kMostGoalsForFields = 64;
inline constexpr double kMostFieldEntries = 16e6;
inline double subgoal_search_microseconds(double vertices, double arcs) {
  return 0.07 * vertices + 0.002 * arcs;
}
/// A subgoal graph is kept if the map is not tiny, if a search of it takes at most this share of
/// one of the cells, and if building it takes no longer than so many such searches.
inline constexpr double kLeastFloodWorthSubgoals = 100;
inline constexpr double kMostSubgoalShareOfFlood = 0.3;
inline constexpr double kSearchesForABuild = 10;
inline constexpr double kScanStepMicroseconds = 0.01;
inline bool are_few_for_subgoals(double stops, double flood_microseconds) {
  return subgoal_search_microseconds(stops, 60 * stops) < 0.2 * flood_microseconds;
}
/// So many legs at one cell are found sooner by one search of the cells than one by one.
inline std::size_t fewest_rays(double flood_microseconds, double subgoal_microseconds) {
  if (subgoal_microseconds == 0) return 6;
  return static_cast<std::size_t>(6 + flood_microseconds / (10 + 0.25 * subgoal_microseconds));
}
/// Up to this many stops on a map, a completed neighbour graph stores its distances.
inline constexpr int kMostStoredStops = 1500;

/// So many depots, starts and ends may each have their distance to every stop.
inline std::size_t most_hub_rows(int stops, double search_microseconds) {
  return static_cast<std::size_t>(
      std::max(64.0, std::min(2e6 / stops, 400'000 / search_microseconds)));
}
/// Hub labels pay where ways are this many times as long as on open ground.
inline constexpr double kDetourOfAMaze = 2.5;
inline double usual_label_work(int stops) { return 1e8 + 5000.0 * stops; }
inline double label_work_within(double seconds) { return std::min(2e9, 2.5e8 * seconds); }

inline constexpr double kSecondsToScanACoordinate = 1e-8;
inline constexpr double kSecondsToCompareACoordinate = 3e-9;
inline constexpr double kPointTreeSecondsForEachNode = 1e-6;
inline double point_pair_microseconds(bool is_slow) { return is_slow ? 0.05 : 0.01; }
/// A look-up beats a formula only while the matrix stays in the processor's cache.
inline int most_stored_points(bool is_slow) { return is_slow ? 3000 : 500; }

// A whole job.

/// Threads cost more than they save on a job that takes a millisecond.
inline bool is_tiny(int nodes, double matrix_microseconds) {
  return nodes <= 60 && matrix_microseconds < 2000;
}
/// To lay the paths and write the plan.
inline double seconds_to_finish(int tasks, double search_seconds, bool has_depots) {
  return 1.8e-6 * tasks + search_seconds * (has_depots ? 12 : 3);
}
inline double least_path_seconds(double seconds_to_finish) { return 0.1 + 2 * seconds_to_finish; }
/// However short the time, a greedy strategy goes on for this long.
inline double least_greedy_seconds(double search_seconds) { return 0.05 + search_seconds; }
/// Among arrows, paths by way of a hub are poor, so they must save much time.
inline double least_seconds_before_hubs(double search_seconds) { return 0.05 + 6 * search_seconds; }
/// With no time limit, a proof that nobody asked for may take this long to set up.
inline constexpr double kUsualProofMicroseconds = 50'000;

// Tours.

/// Up to this many nodes need no search before their proof.
inline constexpr int kFewNodes = 10;
inline constexpr int kNodesAlwaysProved = 24;
inline constexpr int kNodesUsuallyProved = 250;
/// `exact` reaches this many nodes: their matrix takes 200 MB.
inline constexpr int kMostNodesProved = 5000;
inline bool may_prove_within(double seconds, int nodes, double matrix_microseconds) {
  return nodes <=
             std::min<double>(kMostNodesProved, kNodesUsuallyProved * std::cbrt(1 + seconds)) &&
         matrix_microseconds < 0.25e6 * seconds;
}
/// With no time limit, such a proof is given up after this long, in counted work.
inline constexpr std::int64_t kQuickProofMicroseconds = 200'000;
inline constexpr std::int64_t kProofWorkPerMicrosecond = 400;
inline constexpr std::int64_t kProofWorkPerSolve = 40'000;
inline constexpr std::int64_t kProofWorkPerLoadedEntry = 30;
inline constexpr std::int64_t kProofWorkPerStepRow = 30;
inline constexpr std::int64_t kProofWorkPerSurveyedEntry = 2;

/// Whether the nodes are so few for their map that one search of it outweighs the tour search.
inline bool is_sparse(int nodes, double matrix_microseconds) {
  return matrix_microseconds > 5.0 * nodes * nodes;
}
/// Points also get a neighbour in each quadrant, so where memory counts they can do with fewer.
inline int tour_neighbours(int nodes, bool has_walls) {
  return has_walls || nodes < 200'000 ? 7 : 4;
}
inline int bridge_candidates(int nodes) { return nodes < 500'000 ? 2 : 1; }
/// From the neighbours to the first tour's descent.
inline double seconds_for_a_first_tour(int nodes) { return 2e-6 * nodes; }
inline double seconds_for_a_usual_tour(int nodes) { return 3e-3 * nodes; }
inline int usual_population(int nodes) { return std::min({nodes / 14, 40, 150'000 / nodes}); }
inline constexpr int kUsualGenerations = 60;
inline std::int64_t usual_kick_work(std::int64_t nodes) {
  return std::min<std::int64_t>({20 * nodes * nodes, 1000 * nodes, 40'000'000});
}

// The Held-Karp bound, and the ascent that tunes its penalties.

inline int usual_ascent_steps(int nodes) {
  return std::clamp(std::min(2 * nodes, 20'000'000 / nodes), 20, 300);
}
inline int ascent_steps_within(double seconds, int nodes, int threads) {
  const double busy_threads = std::clamp<double>(nodes / 30'000.0, 1, threads);
  const double seconds_a_step = (3e-8 + 9e-8 / busy_threads) * nodes;
  return static_cast<int>(std::min<double>(seconds / seconds_a_step, std::min(4 * nodes, 500)));
}
/// Fewer steps do not repay finding how far whole branches may move.
inline constexpr int kAscentStepsWorthSways = 20;
/// A spanning tree over all pairs costs about as much as this many steps.
inline constexpr int kAscentStepsForATree = 35;
/// Without a map, the many ties of a slope of penalties make its tree quadratic to find.
inline constexpr int kMostPointsForASlope = 2000;
/// For a bound on a greedy plan.
inline constexpr int kMostNodesForHeldKarp = 100'000;
inline constexpr int kMostNodesForATree = 200'000;

// Directed tours.

inline bool affords_directed_matrix(int nodes, double matrix_microseconds,
                                    std::optional<double> seconds) {
  const double setting_up = matrix_microseconds + 0.2 * nodes * nodes;
  return nodes <= 2000 && setting_up < (seconds ? 0.2e6 * *seconds : 500'000);
}
/// They take about as long as branch and cut needs for a small tour.
inline constexpr int kMostLoopBranches = 1500;
inline std::int64_t usual_directed_kicks(std::int64_t nodes) {
  return std::min<std::int64_t>({nodes * nodes * nodes / 100, 500 * nodes, 400'000});
}

// Tours with a choice of places.

inline bool affords_set_tour(int places, double matrix_microseconds,
                             std::optional<double> seconds) {
  const double setting_up = matrix_microseconds + 0.05 * places * places;
  return places <= 2500 && setting_up < (seconds ? 0.15e6 * *seconds : 600'000);
}
inline int set_ascent_steps(int places, bool has_deadline) {
  return has_deadline ? 6000 : std::min(10 * places, 1'000'000 / places);
}
inline int usual_set_population(int sets) {
  return std::clamp(std::min(sets / 2, 12'000 / sets), 10, 30);
}
inline double next_set_population(double last, double seconds_taken, double seconds_left) {
  const double factor = std::pow(0.9 * seconds_left / seconds_taken, 0.85);
  return std::clamp(last * (factor > 12 ? 4 : factor), 10.0, 1000.0);
}

// The subset programme.

inline constexpr int kMostSubsetTasks = 22;
inline constexpr double kMostSubsetTableBytes = 800e6;
inline constexpr double kLoadedStateBytes = 60;
/// Whatever the time limit, jobs of this size are proved.
inline constexpr int kPromisedTasks = 8;
inline constexpr int kPromisedAgents = 3;
inline constexpr double kUnloadedLegMicroseconds = 0.0025;
inline constexpr double kLoadedLegMicroseconds = 0.09;
inline constexpr double kShareMicroseconds = 0.0025;
inline double affordable_subset_microseconds(double seconds_left) {
  return std::max(kUsualProofMicroseconds, 0.3e6 * seconds_left);
}
/// The route search's own distances cost as much as the matrix of this many nodes.
inline constexpr int kNodesOfAFreeMatrix = 32;

// The labelling programme, for rules. A step of its work takes about 10 ns.

/// Whatever the time limit, jobs of so many tasks and agents are proved.
inline constexpr int kPromisedRuledTasks = 6;
inline constexpr int kPromisedRuledAgents = 2;
inline constexpr int kMostLabelledTasks = 20;
inline constexpr int kMostLabelledNodes = 2000;
inline constexpr std::size_t kMostLabels = 4'000'000;
inline constexpr double kMostLabellingWork = 1e10;
inline double usual_labelling_work(double seconds_left) {
  return std::max(1e7, 1e7 * seconds_left);
}
inline bool is_worth_labelling(int tasks, double work) { return std::ldexp(40.0, tasks) < work; }

// Order batching.

/// Their matrix takes 200 MB.
inline constexpr int kMostBatchedNodes = 5000;
inline constexpr double kPromisedBatchMicroseconds = 200'000;
inline constexpr int kMostBatchedPoints = 10'000;
inline double usual_cart_steps(double orders) {
  return std::max(20 * orders, std::min(200 * orders * orders, 1e6));
}
inline constexpr double kCartStepsForADive = 40'000;
/// Up to this many orders are priced exactly, where the aisles allow it in so many transitions.
inline constexpr int kMostOrdersPricedExactly = 130;
inline constexpr std::size_t kMostCorridorTransitions = 4000;
inline constexpr int kMostJunctions = 300;
inline constexpr int kMostPicksOnACart = 400;
inline constexpr int kUsualPicksInATrip = 40;
/// To prove a trip's route.
inline double seconds_for_a_trip(double picks) { return 1e-6 * picks * picks; }

// Traffic. A unit of its work takes about 100 ns.

/// However short the time, agents are planned one by one for this long.
inline constexpr double kLeastTrafficSeconds = 1;
/// Of a time limit, for who serves what.
inline constexpr double kShareBeforeTraffic = 0.8;
inline double usual_traffic_work(double agents) { return std::min(2e7, 2e4 * agents * agents); }
inline constexpr int kReassignmentsForAReplanning = 20;
inline constexpr double kMostJamWork = 1e8;
/// Up to so many tasks, other itineraries are timed too, since waits may make them better.
inline constexpr int kMostTasksForRivals = 100;
inline constexpr double kMostReorderingWork = 2e7;
inline constexpr double kMostJointWork = 1e7;
inline constexpr double kMostJointStandings = 2e7;

// The flow bound on trips.

struct Ascent {
  int steps = 0;
  int looks = 0;  ///< At all pairs. With none, it is not affordable.
};
/// `seconds` are those that all bounds may take.
inline Ascent flow_ascent(double tasks, double matrix_microseconds, std::optional<double> seconds) {
  const double left = (seconds ? 0.4e6 * *seconds : 150'000) - matrix_microseconds;
  const double look = 0.007 * tasks * tasks;
  const double step = 0.3 * tasks;
  if (left < 2 * look + 100 * step) return {};
  const double looks = std::clamp(0.2 * left / look, 2.0, 6.0);
  return {static_cast<int>(std::min({(left - looks * look) / step, 10 * tasks, 500.0})),
          static_cast<int>(looks)};
}

// The route search.

/// For the neighbours, and a first plan from them.
inline double seconds_for_first_routes(int nodes) { return 8e-6 * nodes; }
inline int first_pairs_for_each(int tasks) { return tasks > 100'000 ? 8 : 40; }
/// Trips have longer legs than tours, so on a map it pays to spend this on knowing more of them.
inline constexpr double kUsualNeighbourMicroseconds = 400'000;
inline double neighbour_microseconds_within(double seconds) { return 0.08e6 * seconds; }
/// Unlike agents, and routes that must be balanced, make even a small job hard.
inline double usual_route_steps(double tasks, bool is_irregular) {
  const double least = is_irregular ? std::min(600 * tasks * tasks, 600'000.0) : 0;
  return std::max({tasks, least, std::clamp(tasks * tasks * tasks / 4, 2000.0, 600'000.0)});
}
/// With a few dozen tasks, only more coolings find the best balance.
inline double least_balancing_steps(double tasks) {
  return std::min({25 * tasks * tasks * tasks, 1'800'000.0, 108'000'000 / tasks});
}
/// A rough figure: it shapes the search, but the clock ends it.
inline constexpr double kRouteStepsPerSecond = 250'000;
inline double slowness_of_route_steps(bool searches, double places_for_a_task) {
  return (searches ? 2.5 : 1) * std::max(1.0, places_for_a_task / 8);
}
inline double slowness_of_rules(bool searches, bool has_pairs, bool is_one_way) {
  return (searches ? 4 : 2) * (has_pairs ? 3 : is_one_way ? 2 : 1);
}
/// However short the time, a first plan under rules goes on for this long.
inline double least_insertion_seconds(int tasks) { return std::min(10.0, 0.02 + 2e-4 * tasks); }
inline bool affords_matrix_under_rules(int nodes, double matrix_microseconds, double seconds_left) {
  return nodes <= 2000 && matrix_microseconds < std::max(20'000.0, 0.05e6 * seconds_left);
}
/// With windows, the tasks that are near in time too are a small share of those nearby.
inline int neighbours_for_windows(int nodes) { return std::clamp(400'000 / nodes, 20, 150); }
/// With more places for each task, choosing the best for an order takes too many far distances.
inline constexpr int kMostPlacesForAFirstTour = 12;

}  // namespace gridtour::effort
