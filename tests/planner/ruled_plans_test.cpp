// Every status, bound and plan under rules, against exhaustive search.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <numeric>
#include <string>

#include "planner/lone_limits.hpp"
#include "planner/methods.hpp"
#include "planner/ruled_jobs.hpp"
#include "planner/trips.hpp"

namespace gridtour::ruled_plans {
namespace {

using oracle::Call;
using oracle::SmallJob;
using oracle::Walk;
using oracle::Worth;

struct Solved {
  SmallJob small;
  oracle::RuledAnswer answer;

  [[nodiscard]] bool has_plan() const {
    return answer.best && (small.job.allow_unserved || answer.best->missing == 0);
  }
  [[nodiscard]] double noise() const { return 1e-6 * (1 + answer.best->cost); }
  [[nodiscard]] bool is_best(const Worth& worth) const {
    return worth.missing == answer.best->missing && worth.agents == answer.best->agents &&
           std::abs(worth.cost - answer.best->cost) <= noise();
  }
};

/// The tests share them, since the oracle takes longer than the planner.
const std::vector<Solved>& small_jobs() {
  static const std::vector<Solved> jobs = [] {
    std::vector<Solved> solved;
    for (int seed = 0; seed < 600; ++seed) {
      Random random(seed);
      SmallJob small = oracle::empty_job_of_kind(seed, random);
      // The oracle's work grows fastest with the depots, so a job with some gets fewer stops.
      for (int stops = 3 + random.below(4);; --stops) {
        SmallJob tried = small;
        oracle::RuledWork(tried, random).add(stops);
        if (stops > 6 - 1.5 * static_cast<double>(tried.job.depots.size())) continue;
        solved.push_back({tried, oracle::exhaustive_answer(tried)});
        break;
      }
    }
    return solved;
  }();
  return jobs;
}

template <class Test>
void for_each_job(Test test) {
  for (int seed = 0; const Solved& solved : small_jobs()) {
    SCOPED_TRACE(seed++);
    EXPECT_NO_THROW(test(solved));
  }
}

/// For the jobs that have a plan, and of which the compiler sets no target aside.
template <class Test>
void for_each_problem(Test test) {
  for_each_job([&](const Solved& solved) {
    Compiler compiler(solved.small.job);
    if (!solved.answer.best || !compiler.unserved().empty()) return;
    CompiledJob compiled = compiler.compile(0);
    test(solved, Context(solved.small.job, compiled));
  });
}

/// Absent if a route breaks a rule.
std::optional<Worth> replay(const SmallJob& small, const std::vector<std::vector<Call>>& routes) {
  std::vector<Walk> walks;
  for (const std::vector<Call>& calls : routes) {
    const auto walk = oracle::Follower(small, small.job.agents[walks.size()])(calls, true);
    if (!walk) return std::nullopt;
    walks.push_back(*walk);
  }
  return oracle::worth_of(small.job, walks);
}

std::vector<std::vector<Call>> calls_of(const SmallJob& small, const Context& context,
                                        const Itineraries& itineraries) {
  const Problem& problem = context.problem();
  std::vector<std::vector<Call>> routes;
  for (const Itinerary& visits : itineraries) {
    routes.emplace_back();
    for (const auto [task, node] : visits) {
      Call call{StopKind::depot, -1, small.number_of(context.compiled().position_of(node))};
      if (task != kNone) {
        call.kind = problem.ties().is_delivery(task) ? StopKind::delivery : StopKind::target;
        call.target = problem.target(task);
      }
      routes.back().push_back(call);
    }
  }
  return routes;
}

void expect_true_claims(const Solved& solved, const Plan& plan) {
  const Job& job = solved.small.job;
  EXPECT_TRUE(plan.status != Status::infeasible || !solved.has_plan());
  if (!plan.cost) return;
  ASSERT_TRUE(solved.has_plan());
  EXPECT_EQ(check(job, plan).fault, "");
  const auto missing = std::ranges::count_if(
      plan.unserved, [](const Unserved& entry) { return entry.reason != Reason::skipped; });
  const Worth& best = *solved.answer.best;
  EXPECT_GE(missing, best.missing);
  if (missing == best.missing) {
    EXPECT_LE(plan.lower_bound, best.cost + solved.noise());
  }
  if (plan.status != Status::optimal) return;
  EXPECT_EQ(missing, best.missing);
  EXPECT_NEAR(*plan.cost, best.cost, solved.noise());
}

TEST(RuledPlans, SmallJobsEqualExhaustiveSearch) {
  int planned = 0;
  for_each_job([&](const Solved& solved) {
    const Plan plan = solve(solved.small.job, {.threads = 1});
    expect_true_claims(solved, plan);
    EXPECT_EQ(plan.status, solved.has_plan() ? Status::optimal : Status::infeasible);
    planned += solved.has_plan() ? 1 : 0;
  });
  EXPECT_GT(planned, 300);
  EXPECT_LT(planned, 550);
}

TEST(RuledPlans, TheSearchKeepsEveryRuleAndNearlyAlwaysMeetsTheOptimum) {
  int turn = 0;
  int searched = 0;
  std::string missed;
  int misses = 0;
  for_each_problem([&](const Solved& solved, const Context& context) {
    if (context.problem().is_plain() || ++turn % 5 != 0) return;
    const Itineraries plan = plan_by_search({context, Strategy::automatic, {}})->itineraries;
    std::optional<Worth> worth;
    if (!plan.empty()) {
      worth = replay(solved.small, calls_of(solved.small, context, plan));
      EXPECT_TRUE(worth) << "a rule is broken";
    }
    ++searched;
    if (worth && solved.is_best(*worth)) return;
    ++misses;
    missed += " " + std::to_string(&solved - small_jobs().data());
  });
  EXPECT_GT(searched, 60);
  EXPECT_LE(misses, searched / 20) << "seeds" << missed;
}

TEST(RuledPlans, NoBoundIsAboveTheOptimum) {
  std::map<Objective, int> near;
  for_each_problem([&](const Solved& solved, const Context& context) {
    const Job& job = solved.small.job;
    if (solved.answer.best->missing > 0) return;
    const Solution alone = bound_alone(context, {});
    double bound =
        alone.exact_bound.value_or(static_cast<double>(alone.bound)) * context.to_plan_units(1);
    if (job.objective == Objective::finish) bound /= job.speed.value_or(1);
    EXPECT_LE(bound, solved.answer.best->cost + solved.noise());
    near[job.objective] += bound > 0.5 * solved.answer.best->cost ? 1 : 0;
  });
  for (const Objective objective :
       {Objective::total, Objective::longest, Objective::finish, Objective::agents}) {
    EXPECT_GT(near[objective], 5);
  }
}

// Few mixed jobs have a limit on every agent and no depot, which this bound needs.
TEST(RuledPlans, TheBoundOnPrizesWithinARangeIsTrue) {
  int positive = 0;
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    SmallJob small = oracle::empty_job_of_kind(seed, random);
    Job& job = small.job;
    job.objective = Objective::prize;
    for (int k = 0; k < 5; ++k) {
      job.targets.push_back({.any_of = {random.pick(small.places)},
                             .rules = TargetRules{.prize = 1 + random.below(9)}});
    }
    job.agents = {{.start = small.places.front(),
                   .end = random.below(2) == 0 ? End::start() : End::anywhere(),
                   .range = 1 + random.below(12)}};
    Compiler compiler(job);
    if (!compiler.unserved().empty()) continue;
    CompiledJob compiled = compiler.compile(0);
    const Context context(job, compiled);
    const double bound =
        bound_alone(context, {}).exact_bound.value_or(0) * context.to_plan_units(1);
    EXPECT_LE(bound, oracle::exhaustive_answer(small).best->cost + 1e-9);
    positive += bound > 0.5 ? 1 : 0;
  }
  EXPECT_GT(positive, 20);
}

TEST(RuledPlans, NoTargetThatAPlanServesIsShutOut) {
  int shut_out = 0;
  for_each_problem([&](const Solved& solved, const Context& context) {
    for (const Unserved& entry : shut_out_targets(context)) {
      EXPECT_EQ(solved.answer.servable >> entry.target & 1U, 0U) << entry.hint;
      ++shut_out;
    }
  });
  EXPECT_GT(shut_out, 30);
}

TEST(RuledPlans, NearestAndGivenClaimNothingFalse) {
  for_each_job([](const Solved& solved) {
    for (const Strategy strategy : {Strategy::nearest, Strategy::given}) {
      expect_true_claims(solved, solve(solved.small.job, {.strategy = strategy, .threads = 1}));
    }
  });
}

/// One agent on points, with no depot and no pair, so that a turn is only a choice of a target.
SmallJob job_of_single_turns(Random& random) {
  SmallJob small = oracle::empty_job_on_points(random);
  Job& job = small.job;
  job.allow_unserved = true;
  job.agents = {{.start = small.places.back(),
                 .end = random.below(2) == 0 ? End::start() : End::anywhere(),
                 .range = 20 + random.below(40)}};
  for (int k = 0; k + 1 < std::ssize(small.places); ++k) {
    TargetRules rules{.service = random.below(3), .earliest = random.below(10)};
    if (random.below(2) == 0) rules.latest = 10 + random.below(30);
    if (random.below(3) == 0) rules.rank = random.below(3);
    if (k > 0 && random.below(4) == 0) rules.after = {random.below(k)};
    job.targets.push_back({.any_of = {small.places[k]}, .rules = rules});
  }
  return small;
}

TEST(RuledPlans, NearestAndGivenTakeTheFirstTargetThatBreaksNoRule) {
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const SmallJob small = job_of_single_turns(random);
    const Strategy strategy = seed % 2 == 0 ? Strategy::nearest : Strategy::given;
    oracle::Follower follow(small, small.job.agents.front());
    std::vector<int> waiting(small.job.targets.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::vector<Call> calls;
    std::vector<int> expected;
    const auto fits = [&](int target) {
      calls.push_back({StopKind::target, target, target});
      if (follow(calls, true)) return true;
      calls.pop_back();
      return false;
    };
    for (std::size_t here = waiting.size();; here = expected.back()) {
      if (strategy == Strategy::nearest) {
        std::ranges::sort(waiting, {}, [&](int k) {
          return std::tuple(std::round(1e9 * small.far[here][k]), small.places[k].y,
                            small.places[k].x);
        });
      }
      const auto next = std::ranges::find_if(waiting, fits);
      if (next == waiting.end()) break;
      expected.push_back(*next);
      waiting.erase(next);
    }
    const Plan plan = solve(small.job, {.strategy = strategy, .threads = 1});
    std::vector<int> served;
    for (const Stop& stop : plan.routes.at(0).stops) {
      if (stop.kind == StopKind::target) served.push_back(stop.target);
    }
    EXPECT_EQ(served, expected);
  }
}

TEST(RuledPlans, OneSeedGivesOnePlanOnAnyNumberOfThreads) {
  for (int seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    SmallJob small = oracle::empty_job_of_kind(seed, random);
    oracle::RuledWork(small, random).add(12);
    CompiledJob compiled = Compiler(small.job).compile(0);
    const Context context(small.job, compiled);
    // `solve` would give so small a job one thread.
    const auto plan_on = [&](int threads) {
      Workers workers(threads);
      return plan_by_search({context, Strategy::automatic, {.seed = 7, .workers = &workers}})
          ->itineraries;
    };
    const Itineraries alone = plan_on(1);
    EXPECT_FALSE(alone.empty());
    EXPECT_EQ(plan_on(3), alone);
  }
}

Map row_of(std::string_view letters) {
  MapData data{static_cast<int>(letters.size()), 1};
  for (const char letter : letters) {
    data.ground.push_back(letter == '#' ? Ground::wall : Ground::floor);
  }
  return Map(std::move(data));
}

Target target_at(double x, TargetRules rules) { return {.at = {x, 0}, .rules = std::move(rules)}; }

// One depot meets the due time, and the other is near enough to wait at for the release.
TEST(RuledPlans, AnAgentMayChangeDepotsToWaitForARelease) {
  const Job job{.map = row_of("............"),
                .targets = {target_at(1, {.due = 2}), target_at(11, {.latest = 51, .release = 50})},
                .depots = {Position(0, 0), Position(10, 0)}};
  EXPECT_EQ(solve(job).cost, 14);
}

// The region with the most targets is not the one with the most to win.
TEST(RuledPlans, AFreeAgentClaimsNothingOfPrizesInOtherRegions) {
  Job job{.map = row_of("...#."),
          .targets = {target_at(0, {.prize = 5}), target_at(1, {.prize = 5}),
                      target_at(2, {.prize = 5}), target_at(4, {.prize = 100})}};
  EXPECT_LE(solve(job).lower_bound, 15);
  job.targets.back().rules.edit().prize.reset();
  EXPECT_NE(solve(job).status, Status::infeasible);
}

Job job_in_a_unit_square() {
  Random random(1);
  Job job{.start = Position(0.5, 0.5)};
  for (int k = 0; k < 24; ++k) job.targets.push_back({{random.fraction(), random.fraction()}});
  return job;
}

TEST(RuledPlans, TheSearchTellsLargePrizesApart) {
  Job job = job_in_a_unit_square();
  job.range = 1;
  job.prize = 1e3;
  job.targets.push_back({.at = {0.5, 1.49}, .rules = TargetRules{.prize = 1e6}});
  EXPECT_LT(solve(job).cost, 1e6);
}

TEST(RuledPlans, ALateShiftFinishesAsQuicklyAsAnEarlyOne) {
  Job job = job_in_a_unit_square();
  job.objective = Objective::finish;
  job.agents.resize(3);
  job.targets.resize(std::min<std::size_t>(job.targets.size(), 18));
  const double early = solve(job).cost.value_or(0);
  job.shift = {.from = 50'400};
  EXPECT_LT(solve(job).cost.value_or(0) - 50'400, 1.1 * early);
}

}  // namespace
}  // namespace gridtour::ruled_plans
