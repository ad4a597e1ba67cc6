#include "order/vrp/search/route_search.hpp"

#include <gtest/gtest.h>

#include "order/trips_fixture.hpp"
#include "order/vrp/exact/exact_trips.hpp"

namespace gridtour::trips_fixture {
namespace {

/// Tells no more than a searching oracle must.
struct ReticentDistances {
  static constexpr bool kSearches = true;
  [[nodiscard]] int size() const { return matrix.size(); }
  Cost operator()(int a, int b) const {
    EXPECT_LT(matrix(a, b), kUnreachable);
    return matrix(a, b);
  }
  [[nodiscard]] Cost below(int a, int b, Cost limit) const {
    return std::min((*this)(a, b), limit);
  }
  [[nodiscard]] static Cost at_least(int /*a*/, int /*b*/) { return 0; }
  [[nodiscard]] static Cost estimate(int /*a*/, int /*b*/) { return 0; }
  CostMatrix matrix;
};

Itineraries searched(const Case& given, double effort, const Budget& budget = {}) {
  const NeighbourLists neighbours = nearest_neighbours(given.matrix);
  return search_routes({.problem = given.problem, .neighbours = neighbours, .effort = effort},
                       given.matrix, budget);
}

/// One agent, and a task at each other node of a line, with a depot at node 0 if there are loads.
Case line_case(int tasks, Load load) {
  Case made;
  made.problem.regions().assign(tasks + 1, 0);
  made.problem.agents() = {{.start = 0, .end = 0}};
  if (load > 0) made.problem.depots() = {0};
  for (int node = 1; node <= tasks; ++node) made.problem.add_task({&node, 1}, load);
  made.matrix = CostMatrix::filled(tasks + 1, [](int a, int b) { return Cost{256} * (a - b); });
  return made;
}

TEST(RouteSearch, NearlyAlwaysFindsTheOptimumOfSmallProblems) {
  constexpr int kCases = 60;
  int missed = 0;
  for (int seed = 0; seed < kCases; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case given = random_case(random, seed % 9, true);
    const Value found = audit(given, searched(given, 0.5));
    const Value optimum = audit(given, exact_trips(given.problem, given.matrix, {})->itineraries);
    ASSERT_GE(found, optimum);
    missed += found > optimum ? 1 : 0;
  }
  EXPECT_LE(missed, kCases / 15);
}

TEST(RouteSearch, PlansAreValidOnDistancesThatAreSearchedFor) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case given = random_case(random, 20 + seed, seed % 4 != 0);
    const NeighbourLists neighbours = nearest_neighbours(given.matrix);
    audit(given, search_routes({.problem = given.problem, .neighbours = neighbours, .effort = 0.03},
                               ReticentDistances{given.matrix}, {}));
  }
}

TEST(RouteSearch, GivesOneValidPlanOnAnyNumberOfThreads) {
  Workers three(3);
  for (int seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case given = random_case(random, 500, true);
    const Itineraries plan = searched(given, 0.0005);
    audit(given, plan);
    ASSERT_EQ(searched(given, 0.0005, {.workers = &three}), plan);
  }
}

TEST(RouteSearch, OverloadsOnTheWayNeverReachThePlan) {
  Case given = line_case(6, 1);
  given.problem.loads() = {50, 51, 49, 52, 48, 51};
  given.problem.agents().front().capacity = 100;
  EXPECT_EQ(audit(given, searched(given, 8)).first,
            exact_trips(given.problem, given.matrix, {})->bound);
}

TEST(RouteSearch, FinishesAFirstPlanWhenTheBudgetIsSpent) {
  const std::atomic<bool> stop = true;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case given = random_case(random, seed % 25, true);
    audit(given, searched(given, 1, {.stop = &stop}));
    audit(given, searched(given, 1, {.deadline = Clock::now()}));
  }
}

TEST(RouteSearch, PolishesTheLongTripsOfAGivenPlan) {
  const Case given = line_case(100, 0);
  Itinerary shuffled;
  for (int task = 0; task < 100; ++task) shuffled.push_back({task, task + 1});
  Random(1).shuffle(shuffled);
  const NeighbourLists neighbours = nearest_neighbours(given.matrix);
  const auto polish = [](std::vector<int>& nodes) {
    std::sort(nodes.begin() + 1, nodes.end() - 1);
  };
  const auto plan =
      search_routes({given.problem, neighbours, {shuffled}, polish, 0}, given.matrix, {});
  EXPECT_EQ(audit(given, plan).first, 2 * 100 * 256);
}

}  // namespace
}  // namespace gridtour::trips_fixture
