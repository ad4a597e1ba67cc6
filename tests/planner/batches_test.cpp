// Plans of orders in carts, against the best of all partitions.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <bit>
#include <set>
#include <string>
#include <vector>

#include "planner/batch_setting.hpp"
#include "problem/effort.hpp"
#include "random_maps.hpp"

namespace gridtour::batched_plans {
namespace {

Position position_of(Cell cell) { return {1.0 * cell.x, 1.0 * cell.y}; }

/// Aisles between cross aisles at both ends.
Map aisles(Random& random) {
  const int width = 9 + 2 * random.below(3);
  const int height = 9 + random.below(4);
  std::vector<std::uint8_t> walls;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) walls.push_back(x % 2 == 1 && y > 0 && y < height - 1 ? 1 : 0);
  }
  return Map::from_walls(width, height, walls);
}

/// Orders of three picks or more, each of which weighs 1.
struct Day {
  oracle::World world;
  std::vector<Cell> cells{};               ///< The depot's is first.
  std::vector<std::vector<int>> orders{};  ///< The cells of their picks.
  Job job{};

  [[nodiscard]] bool fits(std::size_t totes, std::size_t picks) const {
    return static_cast<double>(picks) <= job.capacity.value_or(oracle::kNoWay) &&
           static_cast<int>(totes) <= job.orders_per_trip.value_or(1000);
  }
};

/// Even seeds have narrow aisles. Carts are limited by totes, by weight or by both.
Day random_day(int seed, int bins = 9, int least_picks = 3) {
  Random random(seed);
  Day day{seed % 2 == 0 ? oracle::World{aisles(random)} : oracle::random_world(random, 9, 12)};
  if (day.world.moves != Moves::eight) day.world.moves = Moves::four;
  day.cells = day.world.pick_cells(random, 1 + bins, true);
  day.job = {.map = day.world.map,
             .moves = day.world.moves,
             .cut_corners = day.world.cut_corners,
             .depots = {position_of(day.cells.front())}};
  if (seed % 3 != 0) day.job.orders_per_trip = 2 + random.below(3);
  if (seed % 3 != 1) day.job.capacity = 3 * least_picks + random.below(4);
  day.orders.resize(8 + random.below(5));
  for (int number = 0; std::vector<int> & order : day.orders) {
    order.resize(least_picks + random.below(2));
    for (int& cell : order) {
      cell = random.below(std::ssize(day.cells));
      day.job.targets.push_back({.at = position_of(day.cells[cell]),
                                 .rules = TargetRules{.order = std::to_string(number)}});
    }
    ++number;
  }
  return day;
}

/// For each set of cells, the shortest tour from the depot (Held and Karp, 1962).
std::vector<double> tours_of(const Day& day) {
  const std::size_t count = day.cells.size();
  std::vector<std::vector<double>> far;
  for (const Cell from : day.cells) {
    const std::vector<double> all = day.world.distances_from(from);
    far.emplace_back();
    for (const Cell to : day.cells) far.back().push_back(all[day.world.map.index_of(to)]);
  }
  std::vector paths(std::size_t{1} << count, std::vector(count, oracle::kNoWay));
  std::vector tours(paths.size(), oracle::kNoWay);
  paths[0][0] = 0;
  for (std::size_t set = 0; set < paths.size(); ++set) {
    for (std::size_t last = 0; last < count; ++last) {
      tours[set] = std::min(tours[set], paths[set][last] + far[last][0]);
      for (std::size_t next = 0; next < count; ++next) {
        if ((set >> next & 1U) != 0) continue;
        double& path = paths[set | std::size_t{1} << next][next];
        path = std::min(path, paths[set][last] + far[last][next]);
      }
    }
  }
  return tours;
}

double best_partition(const Day& day) {
  const std::vector<double> tours = tours_of(day);
  std::vector<std::pair<unsigned, double>> carts;
  std::vector best(std::size_t{1} << day.orders.size(), oracle::kNoWay);
  best[0] = 0;
  for (unsigned set = 1; set < best.size(); ++set) {
    unsigned cells = 0;
    std::size_t picks = 0;
    for (std::size_t order = 0; order < day.orders.size(); ++order) {
      if ((set >> order & 1U) == 0) continue;
      picks += day.orders[order].size();
      for (const int cell : day.orders[order]) cells |= 1U << cell;
    }
    if (day.fits(std::popcount(set), picks)) carts.emplace_back(set, tours[cells]);
    for (const auto& [cart, length] : carts) {
      if ((cart & ~set) == 0) best[set] = std::min(best[set], best[set ^ cart] + length);
    }
  }
  return best.back();
}

/// The targets of each trip, as they are served.
std::vector<std::vector<int>> trips_of(const Plan& plan) {
  std::vector<std::vector<int>> trips(1);
  for (const Stop& stop : plan.routes.at(0).stops) {
    if (stop.kind == StopKind::target) trips.back().push_back(stop.target);
    if (stop.kind == StopKind::depot) trips.emplace_back();
  }
  std::erase(trips, std::vector<int>{});
  return trips;
}

void expect_valid(const Job& job, const Plan& plan) {
  const Verdict verdict = check(job, plan);
  EXPECT_TRUE(verdict.valid) << verdict.fault;
  EXPECT_TRUE(plan.unserved.empty());
}

TEST(Batches, AreValidAndNearlyAlwaysTheBestPartition) {
  constexpr int kDays = 24;
  int best_plans = 0;
  for (int seed = 0; seed < kDays; ++seed) {
    SCOPED_TRACE(seed);
    const Day day = random_day(seed);
    ASSERT_GT(std::ssize(day.job.targets), effort::kMostLabelledTasks);
    const double best = best_partition(day);
    const Plan plan = solve(day.job);
    expect_valid(day.job, plan);
    EXPECT_LE(plan.lower_bound.value(), best * (1 + 1e-6));
    EXPECT_GE(plan.cost.value(), best * (1 - 1e-6));
    EXPECT_LE(plan.cost.value(), best * 1.03);
    if (*plan.cost <= best * (1 + 1e-6)) ++best_plans;
  }
  EXPECT_GE(best_plans, kDays - 2);
}

TEST(Batches, TheBoundNeverExceedsTheBestPartition) {
  for (int seed = 100; seed < 160; ++seed) {
    SCOPED_TRACE(seed);
    Day day = random_day(seed, 6, 1);
    // With one order on a cart, the bound is the optimum.
    if (seed % 5 == 0) day.job.orders_per_trip = 1;
    CompiledJob compiled = Compiler(day.job).compile(0);
    const Context context(day.job, compiled);
    const auto setting = BatchSetting::of(context, {});
    ASSERT_TRUE(setting);
    const double bound = context.to_plan_units(setting->bound());
    const double best = best_partition(day);
    EXPECT_LE(bound, best * (1 + 1e-9));
    EXPECT_GE(bound, best * (seed % 5 == 0 ? 0.99 : 0.1));
  }
}

TEST(Batches, GivenFillsCartsFirstComeFirstServed) {
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Day day = random_day(seed);
    std::vector<std::vector<int>> expected(1);
    std::size_t totes = 0;
    for (int target = 0; const std::vector<int>& order : day.orders) {
      if (!day.fits(++totes, expected.back().size() + order.size())) {
        expected.emplace_back();
        totes = 1;
      }
      for (std::size_t k = 0; k < order.size(); ++k) expected.back().push_back(target++);
    }
    day.job.options.strategy = Strategy::given;
    const Plan plan = solve(day.job);
    expect_valid(day.job, plan);
    EXPECT_EQ(trips_of(plan), expected);
  }
}

TEST(Batches, OneSeedGivesOnePlanOnAnyNumberOfThreads) {
  for (const int seed : {2, 4}) {
    Day day = random_day(seed, 100, 14);
    std::set<int> cells;
    for (const std::vector<int>& order : day.orders) cells.insert(order.begin(), order.end());
    ASSERT_FALSE(effort::is_tiny(static_cast<int>(cells.size()), 0)) << "it would get one thread";
    day.job.options.threads = 1;
    const Plan alone = solve(day.job);
    expect_valid(day.job, alone);
    day.job.options.threads = 3;
    EXPECT_EQ(trips_of(solve(day.job)), trips_of(alone));
  }
}

}  // namespace
}  // namespace gridtour::batched_plans
