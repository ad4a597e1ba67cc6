#include "order/vrp/exact/exact_trips.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "order/trips_fixture.hpp"

namespace gridtour::trips_fixture {
namespace {

TEST(ExactTrips, EqualsExhaustiveSearch) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case given = random_case(random, seed % 6, random.below(2) == 0);
    const std::optional<Solution> solution = exact_trips(given.problem, given.matrix, {});
    ASSERT_TRUE(solution);
    const Value optimum = exhaustive_optimum(given);
    ASSERT_EQ(audit(given, solution->itineraries), optimum);
    ASSERT_EQ(solution->bound, optimum.first);
  }
}

TEST(ExactTrips, GivesNothingOnceStopped) {
  Random random(1);
  Case given;
  given.problem.agents().push_back({.start = 0});
  given.problem.regions().assign(17, 0);
  for (int node = 1; node < 17; ++node) given.problem.add_task({&node, 1}, 0);
  given.matrix = random_matrix(random, given.problem.regions(), true);
  const std::atomic<bool> stop = true;
  EXPECT_FALSE(exact_trips(given.problem, given.matrix, {.stop = &stop}));
}

TEST(ExactTrips, EstimateIsFiniteOnlyForSmallProblems) {
  Random random(1);
  EXPECT_TRUE(std::isfinite(exact_trips_microseconds(random_case(random, 16, true).problem)));
  EXPECT_TRUE(std::isinf(exact_trips_microseconds(random_case(random, 40, true).problem)));
}

}  // namespace
}  // namespace gridtour::trips_fixture
