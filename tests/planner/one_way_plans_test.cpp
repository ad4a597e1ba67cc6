// Every status and bound among arrows and links, and on asymmetric matrices, against exhaustive
// search.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <string>
#include <string_view>

#include "order/dead_ends/chains.hpp"
#include "planner/methods.hpp"
#include "planner/one_way_jobs.hpp"
#include "planner/order_one_way.hpp"
#include "planner/trips.hpp"
#include "problem/evaluate.hpp"
#include "travel/grid/components.hpp"
#include "travel/grid/grid_travel.hpp"

namespace gridtour {
namespace {

struct SolvedJob {
  Job job;
  oracle::BestPlan best;

  [[nodiscard]] bool serves_all() const { return best.served == std::ssize(job.targets); }
  /// The most that rounding may add to the best cost.
  [[nodiscard]] double noise() const { return 1e-9 * (1 + best.cost); }
};

/// The tests share them, since the oracle takes longer than the planner.
const std::vector<SolvedJob>& solved_jobs() {
  static const std::vector<SolvedJob> jobs = [] {
    std::vector<SolvedJob> solved;
    for (int seed = 0; seed < 400; ++seed) {
      Random random(seed);
      oracle::SmallJob small =
          seed % 5 == 0 ? oracle::empty_job_on_a_matrix(random)
                        : oracle::empty_job_on(oracle::one_way_world(random, 3, 6), random);
      oracle::add_work(small, random);
      small.job.allow_unserved = seed % 3 > 0;
      solved.push_back({small.job, oracle::best_plan(small)});
    }
    return solved;
  }();
  return jobs;
}

template <class Test>
void for_each_solved_job(Test test) {
  for (int seed = 0; const SolvedJob& solved : solved_jobs()) {
    SCOPED_TRACE(seed++);
    EXPECT_NO_THROW(test(solved));
  }
}

/// For the jobs in which each target can be served by itself.
template <class Test>
void for_each_solved_problem(Test test) {
  for_each_solved_job([&](const SolvedJob& solved) {
    Compiler compiler(solved.job);
    if (solved.best.served < 0 || !compiler.unserved().empty()) return;
    CompiledJob compiled = compiler.compile(0);
    test(solved, Context(solved.job, compiled));
  });
}

void expect_accepted(const Job& job, const Plan& plan) {
  const Verdict verdict = check(job, plan);
  EXPECT_TRUE(verdict.valid) << verdict.fault;
}

void expect_true_claims(const SolvedJob& solved, const Plan& plan) {
  const auto& [job, best] = solved;
  if (plan.status == Status::infeasible) {
    EXPECT_TRUE(job.allow_unserved ? best.served < 0 : !solved.serves_all());
  }
  if (!plan.cost) return;
  const auto served = std::ssize(job.targets) - std::ssize(plan.unserved);
  EXPECT_LE(served, best.served);
  EXPECT_LE(plan.lower_bound.value_or(0), best.cost + solved.noise());
  if (plan.status != Status::optimal) return;
  EXPECT_EQ(served, best.served);
  EXPECT_NEAR(*plan.cost, best.cost, 1e-6 * best.cost);
}

TEST(OneWayPlans, SmallJobsAreProvedAndServeTheMost) {
  int not_fitting = 0;
  for_each_solved_job([&](const SolvedJob& solved) {
    const Plan plan = solve(solved.job, {.threads = 1});
    expect_accepted(solved.job, plan);
    expect_true_claims(solved, plan);
    const bool has_plan = solved.job.allow_unserved ? solved.best.served >= 0 : solved.serves_all();
    EXPECT_EQ(plan.status, has_plan ? Status::optimal : Status::infeasible);
    not_fitting += std::ranges::count(plan.unserved, Reason::does_not_fit, &Unserved::reason) > 0;
  });
  EXPECT_GT(not_fitting, 5);
}

TEST(OneWayPlans, NearestAndGivenAreWalkableAndClaimNothingFalse) {
  for_each_solved_job([](const SolvedJob& solved) {
    for (const Strategy strategy : {Strategy::nearest, Strategy::given}) {
      const Plan plan = solve(solved.job, {.strategy = strategy, .threads = 1});
      expect_true_claims(solved, plan);
      expect_accepted(solved.job, plan);
    }
  });
}

TEST(OneWayPlans, NoBoundIsAboveTheOptimum) {
  int near = 0;
  for_each_solved_problem([&](const SolvedJob& solved, const Context& context) {
    if (!solved.serves_all()) return;
    const auto try_each_bound = [&](const Context& own) {
      for (const Bound& bound : bounds()) {
        if (!own.problem().features().within(bound.holds_under)) continue;
        const double value = own.to_plan_units(bound.find(own, {}).value_or(0));
        EXPECT_LE(value, solved.best.cost + solved.noise()) << bound.name;
        near += value > 0.8 * solved.best.cost ? 1 : 0;
      }
    };
    try_each_bound(context);
    if (context.problem().has(Feature::one_way)) try_each_bound(context.on_two_way());
  });
  EXPECT_GT(near, 100);
}

TEST(OneWayPlans, ChainsBoundWhatCanBeServed) {
  int tight = 0;
  for_each_solved_problem([&](const SolvedJob& solved, const Context& context) {
    const Problem& problem = context.problem();
    EXPECT_TRUE(solved.serves_all() || problem.has(Feature::dead_ends));
    if (!problem.has(Feature::dead_ends)) return;
    EXPECT_GE(most_served(problem), solved.best.served);
    if (!problem.features().within({Feature::one_way, Feature::dead_ends})) return;
    EXPECT_EQ(most_served(problem), solved.best.served);
    ++tight;
  });
  EXPECT_GT(tight, 5);
}

// Small jobs go to the subset programme, so the methods after it are called here.
TEST(OneWayPlans, EveryMethodGivesAValidPlanAndATrueBound) {
  Workers workers(1);
  int turn = 0;
  for_each_solved_problem([&](const SolvedJob& solved, const Context& context) {
    const Problem& problem = context.problem();
    const CostMatrix costs = context.travel().matrix({}).value_or(CostMatrix(0));
    const bool may_search = problem.has(Feature::dead_ends) || ++turn % 10 == 0;
    for (const Method& method : methods_for(Strategy::automatic)) {
      SCOPED_TRACE(method.name);
      if (!problem.features().within(method.handles)) continue;
      if (method.name == "route search" && !may_search) continue;
      const auto solution = method.plan({context, Strategy::automatic, {.workers = &workers}});
      if (!solution) continue;
      const auto [score, fault] = evaluate(problem, solution->itineraries, costs);
      EXPECT_EQ(fault, "");
      EXPECT_LT(score.total, kUnreachable);
      EXPECT_GE(score.unserved, problem.tasks() - solved.best.served);
      EXPECT_EQ(solution->most_served.value_or(solved.best.served), solved.best.served);
      if (!solved.serves_all() && !solution->most_served) continue;
      EXPECT_LE(context.to_plan_units(solution->bound), solved.best.cost + solved.noise());
    }
  });
}

/// Floor of cost 1, from rows of `.`, `#` and arrows.
Map floor_of(const std::vector<std::string>& rows) {
  MapData data{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
  for (const std::string& row : rows) {
    for (const char letter : row) {
      data.ground.push_back(letter == '#' ? Ground::wall : Ground::floor);
      data.arrows.push_back(
          letter == '#' ? Arrow::none : static_cast<Arrow>(std::string_view(".>v<^").find(letter)));
    }
  }
  return Map(std::move(data));
}

// Fails: the target goes to the first agent, which cannot get to it, and is then left out.
TEST(OneWayPlans, GreedyFleetsGiveATargetToAnAgentThatCanServeIt) {
  const Job job{.map = floor_of({"..>.."}),
                .targets = {{.at = {1, 0}}},
                .agents = {{.start = Position(4, 0)}, {.start = Position(0, 0)}}};
  for (const Strategy strategy : {Strategy::nearest, Strategy::given}) {
    const Plan plan = solve(job, {.strategy = strategy});
    EXPECT_EQ(plan.cost, 1);
    expect_accepted(job, plan);
  }
}

// Fails: the region is chosen by the targets that it holds, not by those that a route can serve.
TEST(OneWayPlans, AFreeAgentIsOptimalOnlyIfNoRegionServesMore) {
  const Job job{.map = floor_of({"<<.>>#..", "##v#####", "##v#####"}),
                .targets = {{{0, 0}}, {{4, 0}}, {{2, 2}}, {{6, 0}}, {{7, 0}}},
                .allow_unserved = true};
  const Plan plan = solve(job);
  EXPECT_TRUE(plan.status != Status::optimal || plan.unserved.size() == 3);
}

// Fails: an overloaded trip is split at a depot from which there is no way back.
TEST(OneWayPlans, TheSearchUnloadsOnlyWhereItCanGoOn) {
  Random random(8);
  const oracle::OneWayWorld world = oracle::one_way_world(random, 10, 14, 0.9);
  const std::vector<Cell> cells = world.pick_joined_cells(random, 60);
  const auto anywhere = [&] {
    const Cell cell = random.pick(cells);
    return Position(cell.x, cell.y);
  };
  Job job{.map = world.map(), .moves = world.ground.moves, .capacity = 4, .allow_unserved = true};
  for (int k = 0; k < 45; ++k) job.targets.push_back({anywhere()});
  job.agents.resize(3);
  for (Agent& agent : job.agents) {
    if (random.below(4) > 0) agent.start = anywhere();
  }
  job.depots = {anywhere(), anywhere(), anywhere()};
  CompiledJob compiled = Compiler(job).compile(0);
  const Context context(job, compiled);
  Workers workers(1);
  const Solution solution =
      plan_by_search({context, Strategy::automatic, {.workers = &workers}}).value_or(Solution());
  const CostMatrix costs = context.travel().matrix({}).value_or(CostMatrix(0));
  EXPECT_LT(evaluate(context.problem(), solution.itineraries, costs).score.total, kUnreachable);
}

/// Makes a small job take the way of a large one.
class MatrixlessTravel final : public Travel {
 public:
  explicit MatrixlessTravel(const Travel& real, double added_seconds = 0)
      : real_(real), added_seconds_(added_seconds) {}

  std::optional<CostMatrix> matrix(const Budget& /*budget*/) const override { return {}; }

  int size() const override { return real_.size(); }
  Units units() const override { return real_.units(); }
  TravelProperties properties() const override { return real_.properties(); }
  Cost at_least(int from, int to) const override { return real_.at_least(from, to); }
  double search_seconds() const override { return real_.search_seconds() + added_seconds_; }
  double matrix_microseconds() const override { return real_.matrix_microseconds(); }
  NeighbourGraph neighbour_graph(const NeighbourRequest& request,
                                 const Budget& budget) const override {
    return real_.neighbour_graph(request, budget);
  }
  std::vector<Neighbour> nearest_from(std::span<const int> sources) const override {
    return real_.nearest_from(sources);
  }
  std::unique_ptr<Travel> two_way() const override { return real_.two_way(); }
  std::unique_ptr<Finder> finder(std::vector<int> ranks) const override {
    return real_.finder(std::move(ranks));
  }
  std::optional<std::vector<Edge>> spanning_tree(std::span<const Cost> /*penalties*/,
                                                 const Budget& /*budget*/) const override {
    return {};
  }

 private:
  const Travel& real_;
  double added_seconds_;
};

/// kUnreachable if it misses a leg, or an end of its shape.
Cost cost_of_directed_route(const CostMatrix& costs, const TourShape& shape,
                            const std::vector<int>& route) {
  if (shape.first != kNone && route.front() != shape.first) return kUnreachable;
  if (shape.last != kNone && route.back() != shape.last) return kUnreachable;
  Cost cost = shape.closed ? costs(route.back(), route.front()) : 0;
  for (std::size_t k = 1; k < route.size(); ++k) cost += costs(route[k - 1], route[k]);
  return std::min(cost, kUnreachable);
}

TEST(OneWayPlans, ARouteWithNoMatrixIsWalkableAndItsBoundTrue) {
  Workers workers(1);
  int tried = 0;
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const oracle::OneWayWorld world = oracle::one_way_world(random, 4, 7, 0.4);
    const auto grid = Grid::of(world.map(), world.ground.moves, world.ground.cut_corners);
    const std::vector<Cell> cells = world.pick_joined_cells(random, 6);
    if (grid->properties().symmetric || cells.size() < 2) continue;
    const auto travel = grid_travel(grid, cells);
    const CostMatrix costs = travel->matrix({}).value_or(CostMatrix(0));
    TourShape shape{costs.size(), seed % 3 == 0};
    if (random.below(2) == 0) shape.first = 0;
    if (random.below(2) == 0 && !shape.closed) shape.last = 1;

    std::vector<int> nodes;
    std::vector<int> components;
    for (const Cell cell : cells) {
      nodes.push_back(static_cast<int>(nodes.size()));
      components.push_back(Components::of(*grid).at(cell));
    }
    Cost optimum = kUnreachable;
    do {
      optimum = std::min(optimum, cost_of_directed_route(costs, shape, nodes));
    } while (std::ranges::next_permutation(nodes).found);
    if (optimum == kUnreachable) continue;
    ++tried;
    const NodeOrder order = order_route(MatrixlessTravel(*travel), shape, Thoroughness::usual,
                                        {.workers = &workers}, components);
    ASSERT_TRUE(std::ranges::is_permutation(order.route, nodes));
    EXPECT_LT(cost_of_directed_route(costs, shape, order.route), kUnreachable);
    EXPECT_LE(order.bound, optimum);
  }
  EXPECT_GT(tried, 40);
}

TEST(OneWayPlans, AHurriedRouteGoesWithTheArrows) {
  Job job;
  apply_job_keys(R"({"map": {"rows": [".>>>>>>>>>>>>>>>>>>>>>>>.",
                                      "^#######################v",
                                      ".<<<<<<<<<<<<<<<<<<<<<<<."]}})",
                 job);
  std::vector<Cell> cells{{0, 0}};
  for (int x = 0; x < 20; ++x) cells.push_back({x, 2});  // Just behind the start.
  const auto travel = grid_travel(Grid::of(job.map.value(), Moves::four, false), cells);
  TourShape shape{travel->size(), false};
  shape.first = 0;
  // There is time for three searches of the map, which is too little to improve a route.
  const NodeOrder order = order_route(MatrixlessTravel(*travel, 1000), shape, Thoroughness::quick,
                                      {.deadline = seconds_from_now(3000)});
  EXPECT_EQ(cost_of_directed_route(travel->matrix({}).value(), shape, order.route),
            50 * kWholeUnit);
}

}  // namespace
}  // namespace gridtour
