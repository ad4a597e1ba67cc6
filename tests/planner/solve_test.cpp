// The rules of a job: strategies, what cannot be served, bad input, and many jobs at once.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "planner/settings.hpp"
#include "random_maps.hpp"

namespace gridtour {
namespace {

Job job_from(std::string_view json) {
  Job job;
  apply_job_keys(json, job);
  return job;
}

std::vector<int> served_by(const Route& route) {
  std::vector<int> targets;
  for (const Stop& stop : route.stops) {
    if (stop.kind != StopKind::start && stop.kind != StopKind::end) targets.push_back(stop.target);
  }
  return targets;
}

std::string refusal_of(const Job& job) {
  try {
    solve(job);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Nearest, FollowsItsTieRule) {
  Random random(1);
  for (int turn = 0; turn < 100; ++turn) {
    const oracle::World world = oracle::random_world(random, 2, 9);
    if (!world.map.data().costs.empty() && turn % 2 == 0) continue;
    const std::vector<Cell> cells = world.pick_cells(random, 12, true);
    Job job = job_from(R"({"strategy": "nearest"})");
    job.map = world.map;
    job.moves = world.moves;
    job.cut_corners = world.cut_corners;
    Cell here = cells.front();
    job.start = Position(here.x, here.y);
    std::vector<Cell> places(10);
    for (Cell& place : places) {
      place = random.pick(cells);
      job.targets.push_back({Position(place.x, place.y)});
    }
    std::vector<int> left(places.size());
    std::iota(left.begin(), left.end(), 0);
    for (const int target : served_by(solve(job).routes.at(0))) {
      const std::vector<double> far = world.distances_from(here);
      const int expected = std::ranges::min(left, {}, [&](int k) {
        const double length = std::round(1e6 * far[world.map.index_of(places[k])]);
        return std::tuple(length, places[k].y, places[k].x, k);
      });
      ASSERT_EQ(target, expected) << turn;
      std::erase(left, target);
      here = places[target];
    }
    EXPECT_TRUE(left.empty());
  }
}

TEST(Rules, UnloadWhenNothingFitsAndTakeTurns) {
  Job job = job_from(R"({"map": {"rows": ["*.*D.*..*"]}, "capacity": 2, "compare": true})");
  const Plan nearest = solve(job, {.strategy = Strategy::nearest});
  EXPECT_EQ(served_by(nearest.routes[0]), (std::vector{1, 0, -1, 2, 3, -1}));
  EXPECT_EQ(nearest.baselines.value_or(Baselines{}).given, 16);
  job.agents.resize(2);
  const Plan given = solve(job, {.strategy = Strategy::given});
  EXPECT_EQ(served_by(given.routes[0]), (std::vector{0, 3, -1}));
  EXPECT_EQ(served_by(given.routes[1]), (std::vector{1, 2, -1}));
}

TEST(SingleLoads, AreExactAtAnySize) {
  Job job = job_from(R"({"depots": [[0, 0]], "start": [900, 0], "capacity": 1.9})");
  for (int x = 1; x <= 1000; ++x) job.targets.push_back({Position(x, 0)});
  const Plan plan = solve(job);
  EXPECT_EQ(plan.status, Status::optimal);
  EXPECT_EQ(plan.cost, 1000 * 1001 - 900);
}

TEST(SingleLoads, DoNotCoverHalvesOrEmptyHands) {
  for (const double load : {0.0, 0.5}) {
    Job job = job_from(R"({"depots": [[0, 0]], "capacity": 1, "targets": [[4, 0], [5, 0]]})");
    job.targets[0].load = load;
    job.targets[1].load = 1 - load;
    EXPECT_EQ(solve(job).cost, 10);
  }
}

TEST(Costs, AloneMatchTheWholePlans) {
  const Job job = job_from(R"({"map": {"rows": ["S.#*", ".3..", "*..."]}, "end": "start"})");
  const Plan bare = solve(job, {.costs_only = true});
  EXPECT_EQ(bare.cost, 2 + 5 + 7);
  EXPECT_EQ(bare.routes.at(0).cost, solve(job).routes.at(0).cost);
  EXPECT_TRUE(bare.routes[0].stops.empty() && bare.routes[0].path.empty());
}

TEST(Costs, LeaveRoomForManyTrips) {
  Job job = job_from(R"({"map": {"costs": [[0.3333333333333333, 1, 1, 1, 1]]}, "depots": [[0, 0]],
      "capacity": 1, "agents": 2, "objective": "longest", "strategy": "nearest"})");
  job.targets.assign(200, {Position(4, 0)});
  EXPECT_NEAR(solve(job).cost.value_or(0), 2200.0 / 3, 1e-6);
  job = job_from(R"({"depots": [[0, 0]], "capacity": 0.30000000000000004})");
  job.targets.assign(20'000, {.at = Position(1.9, 0), .load = 0.1 + 0.2});
  EXPECT_EQ(solve(job).status, Status::optimal);
}

TEST(OneTrip, IsNotAssumedWhereADetourByTheDepotPays) {
  Job job = job_from(R"({"depots": [[0, 0]], "end": "start"})");
  job.matrix = std::make_shared<const Matrix>(Matrix{3, {0, 1, 1, 1, 0, 100, 1, 100, 0}});
  job.targets = {{.at = Position(1, 0), .load = 0}, {.at = Position(2, 0), .load = 0}};
  EXPECT_EQ(solve(job).cost, 4);
}

TEST(OneTrip, EndsAtTheDepotBeforeItsEnd) {
  Job job = job_from(R"({"start": [0, 0], "depots": [[50, 0]], "end": [20, 0]})");
  for (int x = 60; x > 0; --x) job.targets.push_back({Position(x, 0)});
  const Plan plan = solve(job);
  EXPECT_EQ(plan.status, Status::optimal);
  EXPECT_EQ(plan.cost, 60 + 10 + 30);
}

TEST(Choices, ManyAreChosenWithTheOrder) {
  Job job = job_from(R"({"start": [0, 0], "metric": "manhattan"})");
  for (int x = 1; x <= 40; ++x) job.targets.push_back({.any_of = {Position(x, 9), Position(x, 0)}});
  const Plan plan = solve(job);
  EXPECT_EQ(plan.cost, 40);
  EXPECT_EQ(plan.status, Status::optimal);
  EXPECT_EQ(solve(job, {.strategy = Strategy::given}).cost, 40);
}

TEST(Choices, RepeatedOnesAreServedTogetherAndProved) {
  Job job = job_from(R"({"start": [0, 0], "end": "start", "metric": "manhattan"})");
  for (int k = 0; k < 60; ++k) {
    job.targets.push_back({.any_of = {Position(1 + k % 3, 9), Position(1 + k % 3, 1)}});
  }
  const Plan plan = solve(job);
  EXPECT_EQ(plan.cost, 8);
  EXPECT_EQ(plan.status, Status::optimal);
  EXPECT_EQ(check(job, plan).fault, "");
}

TEST(Compiling, NamesEachUnservedTarget) {
  Job job = job_from(R"({"map": {"rows": ["D..#."]}, "capacity": 1, "targets":
      [[2, 0], [4, 0], [3, 0], [9, 0], {"at": [1, 0], "load": 2}]})");
  job.targets.push_back({.location = "Z9"});
  const Plan refused = solve(job);
  EXPECT_EQ(refused.status, Status::infeasible);
  std::vector<Reason> reasons;
  for (const Unserved& entry : refused.unserved) reasons.push_back(entry.reason);
  EXPECT_EQ(reasons, (std::vector{Reason::cut_off, Reason::on_a_wall, Reason::outside_the_map,
                                  Reason::too_heavy, Reason::unknown_name}));
  job.allow_unserved = true;
  EXPECT_EQ(solve(job).cost, 4);
}

TEST(Compiling, PicksRegionsAndSnaps) {
  const Plan busiest = solve(job_from(R"({"map": {"rows": ["*#*.*"]}, "allow_unserved": true})"));
  EXPECT_EQ(busiest.cost, 2);
  EXPECT_EQ(solve(job_from(R"({"map": {"rows": ["S#E"]}})")).status, Status::infeasible);
  EXPECT_EQ(solve(job_from(R"({"map": {"rows": ["S..E"]}, "moves": "eight"})")).status,
            Status::optimal);
  const Plan snapped =
      solve(job_from(R"({"map": {"rows": ["S.###"]}, "targets": [[3, 0]], "snap": 2})"));
  EXPECT_EQ(snapped.cost, 1);
  EXPECT_EQ(snapped.warnings.size(), 1U);
}

TEST(Groups, AreNeverMergedByMistake) {
  Job job = job_from(R"({"map": {"rows": ["*S*"]}, "group_by": "order"})");
  job.columns = {{"order", {"A", "B"}}};
  EXPECT_THROW(solve(job), InputError);
  EXPECT_EQ(solve_groups(split_groups(job)).size(), 2U);
}

TEST(Terrain, WarnsWhereItsRangeCostsPrecision) {
  const auto plan_around = [](double dearest) {
    return solve(
        {.map = Map::from_costs(3, 3, {1e-6, 1e-6, 1e-6, 1e-6, dearest, 1e-6, 1e-6, 1.1e-6, 1e-6}),
         .start = Position(0, 1),
         .targets = {{Position(2, 1)}}});
  };
  const Plan fine = plan_around(1);
  EXPECT_EQ(fine.status, Status::optimal);
  EXPECT_NEAR(fine.cost.value_or(0), 4e-6, 1e-12);
  EXPECT_TRUE(fine.warnings.empty());
  const Plan coarse = plan_around(1e9);
  EXPECT_LE(coarse.lower_bound, 4e-6);
  ASSERT_EQ(coarse.warnings.size(), 1U);
  EXPECT_NE(coarse.warnings[0].find("rounded by up to 11%"), std::string::npos);
}

TEST(Threads, AreFewerOnAHugeMap) {
  const Map map = Map::from_walls(2000, 2000, std::vector<std::uint8_t>(4'000'000));
  EXPECT_EQ(usual_threads(256, std::nullopt), 256);
  EXPECT_EQ(usual_threads(8, map), 8);
  EXPECT_EQ(usual_threads(256, map), 83);
}

TEST(Compiling, RefusesBadJobsByName) {
  const Job good = job_from(R"({"map": {"rows": ["S.#"]}, "targets": [[1, 0]]})");
  const auto refusal_after = [&](auto&& spoil) {
    Job job = good;
    job.source = "day.json";
    spoil(job);
    return refusal_of(job);
  };
  const auto expect = [](const std::string& message, const std::string& cause) {
    EXPECT_TRUE(message.starts_with("day.json: ") && message.find(cause) != std::string::npos)
        << message;
  };
  expect(refusal_after([](Job& job) { job.start = Position(2, 0); }), "on a wall");
  expect(refusal_after([](Job& job) { job.end = End::at(Position(7, 0)); }), "outside the map");
  expect(refusal_after([](Job& job) { job.agents.clear(); }), "agent");
  expect(refusal_after([](Job& job) { job.capacity = 1; }), "depot");
  expect(refusal_after([](Job& job) { job.targets[0].load = 1e-7; }), "six decimal places");
  expect(refusal_after([](Job& job) { job.targets[0].at.x = 0.5; }), "whole numbers");
  expect(refusal_after([](Job& job) { job.targets[0].at.x = oracle::kNoWay; }), "not finite");
  expect(refusal_after([](Job& job) { job.options.threads = 0; }), "threads");
}

TEST(ManyJobs, KeepTheirOrderAndSurviveABadOne) {
  std::vector<Job> jobs(9, job_from(R"({"start": [0, 0]})"));
  for (int k = 0; k < 9; ++k) jobs[k].targets = {{Position(k, 0)}};
  jobs[4].agents.clear();
  const std::vector<Outcome> outcomes = solve_many(jobs, {.threads = 3});
  for (int k = 0; k < 9; ++k) {
    EXPECT_EQ(outcomes[k].plan.value_or(Plan{}).cost.value_or(-1), k == 4 ? -1 : k);
    EXPECT_EQ(outcomes[k].error.empty(), k != 4);
  }
}

TEST(Groups, ComeInOrderOfFirstAppearance) {
  Job job = job_from(R"({"start": [0, 0], "targets": [[1, 0], [5, 0], [3, 0]]})");
  job.columns = {{"Order", {"b", "a", " b"}}};
  job.group_by = "ORDER";
  const std::vector<Plan> plans = solve_groups(split_groups(job));
  ASSERT_EQ(plans.size(), 2U);
  EXPECT_EQ(plans[0].group, "b");
  EXPECT_EQ(served_by(plans[0].routes[0]), (std::vector{0, 1}));
  EXPECT_EQ(plans[1].cost, 5);
  job.group_by = "wave";
  EXPECT_THROW(split_groups(job), InputError);
}

}  // namespace
}  // namespace gridtour
