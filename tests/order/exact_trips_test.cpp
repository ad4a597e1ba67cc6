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
    const Case given = seed % 5 == 0 ? one_way_case(random, seed % 6)
                                     : random_case(random, seed % 6, random.below(2) == 0);
    const std::optional<Solution> solution = exact_trips(given.problem, given.matrix, {});
    ASSERT_TRUE(solution);
    const Value optimum = exhaustive_optimum(given);
    ASSERT_EQ(audit(given, solution->itineraries), optimum);
    ASSERT_EQ(solution->bound, optimum.first);
  }
}

TEST(ExactTrips, GivesNothingOnceStopped) {
  const Case given = on_a_line(line_draft(std::vector<Load>(16)), 1);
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
