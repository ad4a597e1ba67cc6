#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

namespace gridtour {
namespace {

TEST(CheckStops, TakesTheNearestOfATargetsPlaces) {
  const Job job{.start = Position(1, 0),
                .targets = {{.any_of = {{2, 0}, {2.0000000001, 0}}},
                            {.any_of = {{3.0000000001, 0}, {3, 0}}}}};
  EXPECT_EQ(check(job, solve(job)).fault, "");
  for (const double x : {2.0, 2.0000000001}) {
    const Job one{.start = Position(2, 0), .targets = {job.targets[0]}};
    const Route route{x - 2,
                      {{.kind = StopKind::start, .at = Position(2, 0)},
                       {.target = 0, .at = Position(x, 0), .cost_so_far = x - 2}}};
    EXPECT_EQ(check(one, {.status = Status::feasible, .cost = x - 2, .routes = {route}}).cost,
              x - 2);
  }
}

TEST(CheckStops, TakesTheNearestDepot) {
  const Position start(5, 1000);
  const Job job{.start = start,
                .depots = {Position(5, 1000 + 0x1p-25), Position(5, 1000 + 0x1p-26), Position(5, 7),
                           Position(4, 1000), Position(5, 7)}};
  const auto fault_at = [&](Position at, double cost) {
    const Route route{cost,
                      {{.kind = StopKind::start, .at = start},
                       {.kind = StopKind::depot, .at = std::move(at), .cost_so_far = cost}}};
    return check(job, {.status = Status::feasible, .cost = cost, .routes = {route}}).fault;
  };
  EXPECT_EQ(fault_at({5, 1000 + 0x1p-25}, 0x1p-25), "");
  EXPECT_EQ(fault_at({5, 1000 + 0x1p-26}, 0x1p-26), "");
  EXPECT_EQ(fault_at({5 + 1e-11, 1000}, 0x1p-26), "");
  EXPECT_EQ(fault_at({5 - 1e-11, 1000 + 0x1p-24}, 0x1p-25), "");
  EXPECT_EQ(fault_at({5, 7}, 993), "");
  EXPECT_EQ(fault_at({5, 8}, 992), "route 0: stop 1: 5,8 is not a depot");
  EXPECT_EQ(fault_at({5, 7, {0.0}}, 993), "route 0: stop 1: 5,7 is not a depot");
}

TEST(CheckStops, AgreesWithSolveWherePlacesCoincideOnTheGlobe) {
  const auto point = [](int bits, int bit) { return Position(10, 10 + (bits >> bit & 1)); };
  for (int bits = 0; bits < 64; ++bits) {
    const Job job{.metric = Metric::geographic,
                  .start = point(bits, 0),
                  .end = End::at(point(bits, 1)),
                  .targets = {{point(bits, 2)}, {point(bits, 3)}},
                  .depots = {point(bits, 4)},
                  .capacity = 1 + (bits >> 5)};
    EXPECT_EQ(check(job, solve(job, {.threads = 1})).fault, "") << bits;
  }
}

}  // namespace
}  // namespace gridtour
