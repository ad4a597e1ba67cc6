// Seeded jobs under `avoid`, against check and a search over the joint state.
#include <gtest/gtest.h>

#include <gridtour/gridtour.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "planner/joint_search.hpp"

namespace gridtour {
namespace {

struct TrafficFloor {
  /// One cell in `walls` is a wall, and on some floors a few have arrows.
  TrafficFloor(Random& random, int width, int height, int walls) {
    MapData data{.width = width, .height = height};
    const bool has_arrows = random.below(4) == 0;
    for (int cell = 0; cell < width * height; ++cell) {
      const bool is_wall = cell > 0 && random.below(walls) == 0;
      const int row = cell / width;
      data.ground.push_back(is_wall ? Ground::wall : Ground::floor);
      if (!is_wall) cells.emplace_back(cell % width, row);
      if (!has_arrows) continue;
      const bool points = !is_wall && random.below(walls) == 0;
      data.arrows.push_back(points ? static_cast<Arrow>(1 + random.below(4)) : Arrow::none);
    }
    job.map = Map(data);
  }

  void add_agents(Random& random, int count) {
    for (int agent = 0; agent < count; ++agent) {
      const int kind = random.below(5);
      const Position start = random.pick(cells);
      job.agents.push_back({start, kind == 0   ? End::anywhere()
                                   : kind == 1 ? End::start()
                                               : End::at(random.pick(cells))});
    }
  }

  Job job{.agents = {}, .avoid = true};
  std::vector<Position> cells;
};

Job tiny_traffic_job(Random& random) {
  const int agents = 2 + random.below(2);
  const int width = 3 + random.below(2);
  TrafficFloor floor(random, width, 1 + random.below(agents == 2 ? 3 : 2), 6);
  floor.add_agents(random, agents);
  Job& job = floor.job;
  job.objective = random.pick(
      std::array{Objective::total, Objective::total, Objective::longest, Objective::finish});
  for (int left = random.below(2) == 0 ? 0 : 1 + random.below(5 - agents); left > 0; --left) {
    job.targets.push_back({.at = random.pick(floor.cells)});
  }
  if (job.objective != Objective::longest && random.below(3) == 0) job.service = 1;
  return job;
}

void add_traffic_rules(Random& random, TrafficFloor& floor, int index) {
  Job& job = floor.job;
  TargetRules& rules = job.targets[index].rules.edit();
  if (random.below(4) == 0) rules.service = random.below(30) / 10.0;
  if (random.below(6) == 0) rules.earliest = random.below(200) / 10.0;
  if (index > 0 && random.below(8) == 0) rules.after = {random.below(index)};
  if (random.below(5) == 0) {
    rules.to = Delivery{.at = random.pick(floor.cells), .earliest = random.below(20)};
  } else if (!job.depots.empty() && random.below(4) == 0) {
    rules.release = random.below(200) / 10.0;
    if (random.below(2) == 0) rules.order = std::to_string(random.below(4));
  } else if (job.objective == Objective::total && random.below(6) == 0) {
    rules.prize = random.below(10);
  }
}

Job ruled_traffic_job(Random& random, int side, int agents, int targets) {
  TrafficFloor floor(random, side, side, 12);
  floor.add_agents(random, agents);
  Job& job = floor.job;
  job.allow_unserved = true;
  job.objective = random.pick(
      std::array{Objective::total, Objective::longest, Objective::finish, Objective::agents});
  if (random.below(2) == 0) job.speed = 0.7;
  if (random.below(3) == 0) job.cell_size = 0.3;
  if (random.below(2) == 0) {
    job.depots = {random.pick(floor.cells)};
    job.capacity = 3;
    job.depot_time = random.below(20) / 10.0;
  }
  for (Agent& agent : job.agents) {
    if (random.below(2) == 0) agent.shift = Shift{random.below(60) / 10.0};
  }
  for (int index = 0; index < targets; ++index) {
    job.targets.push_back({.at = random.pick(floor.cells)});
    add_traffic_rules(random, floor, index);
  }
  return job;
}

std::string traffic_json(const Plan& plan) {
  std::ostringstream out;
  write_json(out, plan);
  return out.str();
}

TEST(Avoid, TinyJobsAgreeWithTheJointSearch) {
  int solvable = 0;
  int planned = 0;
  int optimal = 0;
  int infeasible = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Job job = tiny_traffic_job(random);
    const Plan plan = solve(job, {.threads = 1});
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + traffic_json(plan));
    const std::optional<int> optimum = oracle::JointSearch(job).optimum();
    EXPECT_EQ(check(job, plan).fault, "");
    infeasible += plan.status == Status::infeasible ? 1 : 0;
    if (!optimum) {
      EXPECT_FALSE(plan.cost);
      continue;
    }
    ++solvable;
    EXPECT_NE(plan.status, Status::infeasible);
    EXPECT_LE(plan.lower_bound.value_or(0), *optimum);
    if (!plan.cost) continue;
    ++planned;
    EXPECT_GE(*plan.cost, *optimum);
    if (plan.status != Status::optimal) continue;
    ++optimal;
    EXPECT_EQ(*plan.cost, *optimum);
  }
  // A planner that gave up, or that claimed nothing, would pass all of the above.
  EXPECT_GE(planned, 0.95 * solvable);
  EXPECT_GE(optimal, 0.5 * solvable);
  EXPECT_GT(infeasible, 0);
}

TEST(Avoid, PlansWithRulesAreValid) {
  constexpr int kJobs = 40;
  int planned = 0;
  for (int seed = 0; seed < kJobs; ++seed) {
    Random random(seed);
    const Job job = ruled_traffic_job(random, 5, 1 + seed % 4, seed % 7);
    const Plan plan = solve(job, {.threads = 1});
    EXPECT_EQ(check(job, plan).fault, "") << "seed " << seed << ": " << traffic_json(plan);
    planned += plan.cost ? 1 : 0;
  }
  EXPECT_GE(planned, 0.75 * kJobs);
}

TEST(Avoid, OneSeedGivesOnePlanOnAnyNumberOfThreads) {
  for (const int targets : {0, 7}) {
    Random random(1);
    const Job job = ruled_traffic_job(random, 8, targets == 0 ? 10 : 3, targets);
    const Plan plan = solve(job, {.threads = 1});
    EXPECT_TRUE(plan.cost);
    EXPECT_EQ(traffic_json(solve(job, {.threads = 3})), traffic_json(plan));
  }
}

TEST(Avoid, DistancesIgnoreIt) {
  const Job job{.map = Map::from_costs(2, 1, {3, 3}), .avoid = true};
  EXPECT_EQ(distance_matrix(job, std::vector<Position>{{0, 0}, {1, 0}}).entries[1], 3);
}

}  // namespace
}  // namespace gridtour
