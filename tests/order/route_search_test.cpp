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
  return search_routes({.problem = given.problem, .neighbours = neighbours, .work_factor = effort},
                       given.matrix, budget);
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

TEST(RouteSearch, AsksForDistancesInTheDirectionOfWalking) {
  constexpr int kCases = 60;
  int missed = 0;
  for (int seed = 0; seed < kCases; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case given = one_way_case(random, seed % 9);
    const Value found = audit(given, searched(given, 0.5));
    const Value optimum = audit(given, exact_trips(given.problem, given.matrix, {})->itineraries);
    ASSERT_GE(found, optimum);
    missed += found > optimum ? 1 : 0;
  }
  EXPECT_LE(missed, kCases / 10);
}

TEST(RouteSearch, LeavesOutTasksThatCostMoreThanTheirPrizes) {
  ProblemDraft draft = line_draft(std::vector<Load>(6));
  // Going one node farther costs 200. Only together do the third and the fourth repay it.
  draft.prizes = {kRequired, 0, 150, 300, 150, 150};
  const Case given = on_a_line(draft, 100);
  draft.prizes[1] = 250;
  const Case richer = on_a_line(draft, 100);
  EXPECT_EQ(evaluate(given.problem, searched(given, 4), given.matrix).score.total, 200 + 750);
  EXPECT_EQ(evaluate(richer.problem, searched(richer, 4), richer.matrix).score.total, 800 + 300);
}

TEST(RouteSearch, PlansAreValidOnDistancesThatAreSearchedFor) {
  for (int seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case given = random_case(random, 20 + seed, seed % 4 != 0);
    const NeighbourLists neighbours = nearest_neighbours(given.matrix);
    audit(given,
          search_routes({.problem = given.problem, .neighbours = neighbours, .work_factor = 0.03},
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
  ProblemDraft draft = line_draft(std::vector<Load>{50, 51, 49, 52, 48, 51});
  draft.agents.front().capacity = 100;
  const Case given = on_a_line(draft, 256);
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
  const Case given = on_a_line(line_draft(std::vector<Load>(100)), 256);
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
