// One seed gives one plan, and a job that is stopped at any point still gets a true one.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <atomic>

#include "one_way_maps.hpp"
#include "order/vrp/search/cheapest_leg.hpp"
#include "problem/effort.hpp"
#include "random_maps.hpp"
#include "travel/grid/grid_travel.hpp"
#include "travel/grid/paths.hpp"
#include "travel/grid/tree_paths.hpp"

namespace gridtour {
namespace {

Position position_of(Cell cell) { return {1.0 * cell.x, 1.0 * cell.y}; }

Job job_of(std::string_view json) {
  Job job;
  apply_job_keys(json, job);
  return job;
}

bool warns_of(const Plan& plan, std::string_view words) {
  return std::ranges::any_of(plan.warnings, [&](const std::string& warning) {
    return warning.find(words) != std::string::npos;
  });
}

/// Any mix of starts, ends, depots, agents and choices of cells.
Job random_job(Random& random, const oracle::World& world, int targets) {
  const std::vector<Cell> cells = world.pick_cells(random, 3 * targets, true);
  const auto anywhere = [&] { return position_of(random.pick(cells)); };
  Job job{.map = world.map, .moves = world.moves, .cut_corners = world.cut_corners};
  if (random.below(4) == 0) job = Job{};
  job.targets.resize(targets);
  const int choices = random.pick(std::vector{1, 1, 3});
  for (Target& target : job.targets)
    std::generate_n(std::back_inserter(target.any_of), choices, anywhere);
  std::generate_n(std::back_inserter(job.depots), random.pick(std::vector{0, 0, 1, 9}), anywhere);
  if (!job.depots.empty()) job.capacity = 2 + random.below(9);
  job.agents.resize(random.pick(std::vector{1, 1, 3, 12}));
  if (random.below(2) == 0) {
    for (Agent& agent : job.agents) agent.start = anywhere();
  }
  job.end = random.pick(std::vector{End::anywhere(), End::start(), End::at(anywhere())});
  job.objective = static_cast<Objective>(random.below(2));
  return job;
}

TEST(Distances, DoNotDependOnWhatWasAskedBefore) {
  Random random(1);
  const oracle::World world{oracle::loopless_maze(random, 20)};
  const std::vector<Cell> cells = world.pick_cells(random, 200, true);
  const auto travel = searching_travel(Grid::of(world.map, Moves::four, false), cells);
  const auto unused =
      std::get<GraphDistances>(travel->neighbour_graph({.nearest = 3}, {}).distances);
  GraphDistances used = unused;
  for (int turn = 0; turn < 3000; ++turn) {
    const int a = random.below(30);
    const int b = random.below(travel->size());
    const Cost limit = kWholeUnit * random.below(100);
    ASSERT_EQ(used.estimate(a, b), GraphDistances(unused).estimate(a, b));
    ASSERT_EQ(used.below(a, b, limit), GraphDistances(unused).below(a, b, limit));
    ASSERT_LE(used.estimate(a, b), used(a, b));
  }
}

TEST(Threads, GiveOnePlanForOneSeed) {
  Random random(2);
  for (const int targets : {12, 25}) {
    const Job job = random_job(random, oracle::random_world(random, 40, 50), targets);
    EXPECT_EQ(to_json(solve(job, {.threads = 1})), to_json(solve(job, {.threads = 3})));
  }
}

TEST(Threads, GiveOnePlanWhereDistancesAreSearchedFor) {
  Random random(3);
  const oracle::World world{oracle::loopless_maze(random, 40)};
  Job job{.map = world.map, .depots = {Position(0, 0)}, .capacity = 10};
  for (const Cell cell : world.pick_cells(random, effort::kMostStoredStops + 50, true)) {
    job.targets.push_back({position_of(cell)});
  }
  EXPECT_EQ(to_json(solve(job, {.threads = 1})), to_json(solve(job, {.threads = 3})));
}

TEST(Stopping, AtOnceStillGivesAValidPlanAndATrueBound) {
  Random random(4);
  const std::atomic<bool> stop = true;
  for (int turn = 0; turn < 28; ++turn) {
    const int side = turn % 4 == 0 ? 200 : 30;
    const int targets = random.pick(std::vector{1, 2, 5, 12, 200});
    const Job job = random_job(random, oracle::random_world(random, side, side), targets);
    const Plan other = solve(job, {.strategy = targets > 5 ? Strategy::nearest : Strategy::exact});
    for (const Options& options : {Options{.stop = &stop}, Options{.time_limit = 0}}) {
      const Plan plan = solve(job, options);
      ASSERT_EQ(check(job, plan).fault, "") << turn;
      ASSERT_LE(plan.lower_bound, other.cost.value_or(0) * (1 + 1e-9)) << turn;
    }
  }
}

TEST(Stopping, LeavesTheRestOfThePathsToOneTree) {
  Random random(5);
  const std::atomic<bool> stop = true;
  const oracle::World world{oracle::loopless_maze(random, 12)};
  const Grid grid(world.map, Moves::four, false);
  const std::vector<Cell> cells = world.pick_cells(random, 80, true);
  std::vector<std::pair<Cell, Cell>> legs;
  for (std::size_t k = 1; k < cells.size(); ++k) legs.emplace_back(cells[k - 1], cells[k]);
  Cutoff cutoff({.stop = &stop}, 0);
  std::vector<Steps> paths = shortest_paths(grid, legs, Workers::alone(), &cutoff);
  EXPECT_TRUE(paths.front().empty());
  add_tree_paths(grid, legs, paths);
  EXPECT_EQ(paths, shortest_paths(grid, legs, Workers::alone()));  // A maze has no other ways.
}

TEST(Stopping, LeavesPathsThatObeyArrowsAndLinks) {
  const std::atomic<bool> stop = true;
  int filled = 0;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const oracle::OneWayWorld world = oracle::one_way_world(random, 8, 12);
    const Grid grid(world.map(), world.ground.moves, world.ground.cut_corners);
    if (grid.is_regular()) continue;
    const std::vector<Cell> cells = world.pick_joined_cells(random, 14);
    const auto far = world.distances_among(cells);
    std::vector<std::pair<Cell, Cell>> legs;
    for (std::size_t a = 0; a < cells.size(); ++a) {
      for (std::size_t b = 0; b < cells.size(); ++b) {
        if (far[a][b] != oracle::kNoWay) legs.emplace_back(cells[a], cells[b]);
      }
    }
    Cutoff cutoff({.stop = &stop}, 0);
    std::vector<Steps> paths = shortest_paths(grid, legs, Workers::alone(), &cutoff);
    filled += cutoff.was_due() ? 1 : 0;
    add_tree_paths(grid, legs, paths);
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      std::vector<Cell> walked{legs[leg].first};
      for (const int step : paths[leg]) {
        const Cell next = grid.cell_of(grid.follow(grid.spot_of(walked.back()), step).node);
        ASSERT_NE(world.step(walked.back(), next), oracle::kNoWay);
        ASSERT_EQ(std::ranges::count(walked, next), 0);
        walked.push_back(next);
      }
      ASSERT_EQ(walked.back(), legs[leg].second);
    }
  }
  EXPECT_GT(filled, 20);
}

TEST(Regions, WarnWhereTheyBindSeveralAgents) {
  Job job = job_of(R"({"map": {"rows": ["...#..."]}, "agents": 2, "targets": [
      {"any_of": [[0,0],[5,0]]}, {"any_of": [[0,0],[4,0]]},
      {"any_of": [[2,0],[6,0]]}, {"any_of": [[1,0],[6,0]]}]})");
  const Plan bound = solve(job);
  EXPECT_EQ(bound.cost, 1);
  EXPECT_TRUE(warns_of(bound, "giving the agents starts"));
  job.agents = {{.start = Position(0, 0)}, {.start = Position(6, 0)}};
  EXPECT_EQ(solve(job).cost, 0);
  EXPECT_TRUE(solve(job).warnings.empty());
  job.agents = {Agent{}};
  EXPECT_TRUE(solve(job).warnings.empty());
}

TEST(Snapping, PrefersFloorThatAgentsReach) {
  const auto cost_with = [](const std::string& keys) {
    return solve(job_of(R"({"map": {"rows": [".#..."]}, "snap": 1, )" + keys + "}")).cost;
  };
  EXPECT_EQ(cost_with(R"("start": [4, 0], "targets": [[1, 0]])"), 2);
  EXPECT_EQ(cost_with(R"("start": [1, 0], "targets": [[4, 0]])"), 2);
  EXPECT_EQ(cost_with(R"("start": [4, 0], "end": [1, 0])"), 2);
  EXPECT_EQ(cost_with(R"("start": [4, 0], "depots": [[1, 0]], "targets": [[3, 0]])"), 2);
  EXPECT_EQ(cost_with(R"("start": [0, 0], "targets": [[1, 0]])"), 0);
}

TEST(CutOffHints, NameTheClearanceWhereOnlyItIsInTheWay) {
  Job job = job_of(R"({"map": {"rows": ["...#...#...", "S.....*#..*", "...#...#..."]}})");
  job.targets[0].at.x = 5;
  job.clearance = 1;
  const Plan plan = solve(job);
  ASSERT_EQ(plan.unserved.size(), 2U);
  EXPECT_NE(plan.unserved[0].hint.find("too narrow"), std::string::npos);
  EXPECT_EQ(plan.unserved[1].hint, "");
}

TEST(CheapestLeg, KeepsItsOrderAtAnyPrice) {
  vrp::CheapestLeg cheapest(100);
  cheapest.offer(7 * kUnreachable, 1);
  cheapest.offer(99, 5);
  cheapest.offer(99, 6);
  EXPECT_EQ(std::pair(cheapest.price(), cheapest.leg()), std::pair(Cost{99}, 5));
  cheapest.offer(-kUnreachable, 127);
  EXPECT_EQ(cheapest.leg(), 127);
}

}  // namespace
}  // namespace gridtour
