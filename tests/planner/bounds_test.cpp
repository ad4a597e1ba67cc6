// The methods and bounds for jobs just past the subset programme's usual reach, against it.
#include <gtest/gtest.h>

#include "planner/load_bound.hpp"
#include "planner/set_tours.hpp"
#include "planner/trips.hpp"
#include "problem/evaluate.hpp"
#include "random_maps.hpp"

namespace gridtour {
namespace {

/// On a map or among points, with any kind of start and end.
Job scattered_job(Random& random, int targets, int choices) {
  const oracle::World world = oracle::random_world(random, 8, 20);
  const std::vector<Cell> cells = world.pick_cells(random, 200, true);
  const auto anywhere = [&] {
    const Cell cell = random.pick(cells);
    return Position(cell.x, cell.y);
  };
  Job job{.map = world.map, .moves = world.moves, .cut_corners = world.cut_corners};
  if (random.below(2) == 0) {
    job = {.metric = random.pick(std::vector{Metric::euclidean, Metric::rounded_euclidean})};
  }
  job.targets.resize(targets);
  for (Target& target : job.targets) {
    for (int k = random.below(choices); k >= 0; --k) target.any_of.push_back(anywhere());
    target.load = 1 + random.below(5);
  }
  if (random.below(3) > 0) job.start = anywhere();
  job.end = random.pick(std::vector{End::anywhere(), End::start(), End::at(anywhere())});
  for (int k = choices > 1 ? random.below(2) : 1 + random.below(2); k > 0; --k) {
    job.depots.emplace_back(anywhere());
  }
  return job;
}

TEST(SetTours, FindTheOptimumAndNeverBoundAboveIt) {
  int planned = 0;
  int missed = 0;
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Job job = scattered_job(random, 4 + seed % 7, 4);
    CompiledJob compiled = Compiler(job).compile(0);
    const Context context(job, compiled);
    const std::optional<Solution> found = plan_as_set_tour({context, Strategy::automatic, {}});
    if (!found) continue;
    ++planned;
    const Cost optimum = plan_by_subsets({context, Strategy::exact, {}}).value_or(Solution{}).bound;
    const auto [score, fault] = evaluate(context.problem(), found->itineraries,
                                         context.travel().matrix({}).value_or(CostMatrix(0)));
    ASSERT_EQ(fault, "");
    ASSERT_EQ(score.unserved, 0);
    ASSERT_LE(found->bound, optimum);
    ASSERT_GE(score.total, optimum);
    missed += score.total > optimum ? 1 : 0;
  }
  EXPECT_GT(planned, 100);
  EXPECT_LE(missed, planned / 20);
}

TEST(LoadBound, IsNeverAboveTheOptimumAndOftenNearIt) {
  int near = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Job job = scattered_job(random, 2 + seed % 8, 1);
    job.capacity = 5 + random.below(12);
    job.agents.resize(1 + random.below(2));
    job.objective = seed % 5 == 0 ? Objective::longest : Objective::total;
    CompiledJob compiled = Compiler(job).compile(0);
    const Context context(job, compiled);
    const Cost optimum = plan_by_subsets({context, Strategy::exact, {}}).value_or(Solution{}).bound;
    const Cost bound = load_bound(context, {}).value_or(0);
    ASSERT_LE(bound, optimum);
    near += bound > optimum - optimum / 10 ? 1 : 0;
  }
  EXPECT_GT(near, 50);
}

}  // namespace
}  // namespace gridtour
