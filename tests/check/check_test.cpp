#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <cmath>
#include <random>

#include "check/grid_search.hpp"
#include "check/points.hpp"

namespace gridtour {
namespace {

//  S . # *      The plan goes down to target 1, and round the wall to target 0.
//  . . . .
//  * . . .
Job check_job() {
  return {.map = Map::from_walls(4, 3, {0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0}),
          .start = Position(0, 0),
          .targets = {{.at = {3, 0}}, {.at = {0, 2}}}};
}

Stop check_stop(StopKind kind, int target, Position at, double cost, std::int64_t step = -1) {
  return {.kind = kind, .target = target, .step = step, .at = std::move(at), .cost_so_far = cost};
}

Plan check_plan_of(Route route) {
  return {.status = Status::feasible, .cost = route.cost, .routes = {std::move(route)}};
}

Plan check_plan() {
  return check_plan_of({7,
                        {check_stop(StopKind::start, -1, {0, 0}, 0, 0),
                         check_stop(StopKind::target, 1, {0, 2}, 2, 2),
                         check_stop(StopKind::target, 0, {3, 0}, 7, 7)},
                        {{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {3, 2}, {3, 1}, {3, 0}}});
}

testing::AssertionResult has_fault(const Job& job, const Plan& plan, std::string_view words) {
  const Verdict verdict = check(job, plan);
  if (!verdict.valid && verdict.fault.find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "wanted '" << words << "', got '" << verdict.fault << "'";
}

TEST(Check, TakesEveryDetailOfPath) {
  Plan plan = check_plan();
  EXPECT_EQ(check(check_job(), plan).cost, 7);
  Route& route = plan.routes[0];
  route.path = {{0, 0}, {0, 2}, {3, 2}, {3, 0}};
  route.stops[1].step = 1;
  route.stops[2].step = 3;
  EXPECT_EQ(check(check_job(), plan).cost, 7);
  route.path.clear();
  EXPECT_EQ(check(check_job(), plan).cost, 7);
  route.stops[2].cost_so_far = 6;
  EXPECT_TRUE(has_fault(check_job(), plan, "stop 2: cost_so_far is 6, but it costs 7"));
}

TEST(Check, NamesEachFaultOfAPlan) {
  const std::vector<std::pair<std::string_view, void (*)(Plan&, Route&)>> lies = {
      {"plan's cost", [](Plan& plan, Route&) { plan.cost = 6; }},
      {"plan's cost", [](Plan& plan, Route&) { plan.cost = std::nan(""); }},
      {"no cost", [](Plan& plan, Route&) { plan.cost.reset(); }},
      {"lower bound", [](Plan& plan, Route&) { plan.lower_bound = 7.001; }},
      {"has a plan", [](Plan& plan, Route&) { plan = {}; }},
      {"number of routes", [](Plan& plan, Route&) { plan.routes.emplace_back(); }},
      {"listed as unserved", [](Plan& plan, Route&) { plan.unserved.emplace_back(); }},
      {"its cost", [](Plan&, Route& route) { route.cost = 8; }},
      {"meets a wall", [](Plan&, Route& route) { route.path[1].y = 0, route.path[1].x = 3; }},
      {"rule of moves", [](Plan&, Route& route) { route.path[1].x = 1; }},
      {"goes nowhere", [](Plan&, Route& route) { route.path[1].y = 0; }},
      {"outside the map", [](Plan&, Route& route) { route.path[1].x = -1e300; }},
      {"not a cell", [](Plan&, Route& route) { route.path[1].x = 0.25; }},
      {"elsewhere", [](Plan&, Route& route) { route.stops[1].step = 3; }},
      {"no step 8", [](Plan&, Route& route) { route.stops[2].step = 8; }},
      {"before the last", [](Plan&, Route& route) { route.stops[2].step = 1; }},
      {"lacks 'step'", [](Plan&, Route& route) { route.stops[2].step = -1; }},
      {"lacks 'at'", [](Plan&, Route& route) { route.stops[2].at.reset(); }},
      {"served twice", [](Plan&, Route& route) { route.stops[2].target = 1; }},
      {"no target 2", [](Plan&, Route& route) { route.stops[2].target = 2; }},
      {"served from 0,2", [](Plan&, Route& route) { route.stops[1].target = 0; }},
      {"target 0 is never served", [](Plan&, Route& route) { route.stops.pop_back(); }},
      {"kind 'start'", [](Plan&, Route& route) { route.stops.erase(route.stops.begin()); }},
      {"no end", [](Plan&, Route& route) { route.stops[2].kind = StopKind::end; }},
      {"no depot", [](Plan&, Route& route) { route.stops[1].kind = StopKind::depot; }},
  };
  for (const auto& [words, tell] : lies) {
    Plan plan = check_plan();
    tell(plan, plan.routes[0]);
    EXPECT_TRUE(has_fault(check_job(), plan, words));
  }
}

TEST(Check, HoldsAPlanToItsEnd) {
  Job job = check_job();
  job.end = End::start();
  Plan plan = check_plan();
  EXPECT_TRUE(has_fault(job, plan, "kind 'end'"));
  job.start.reset();
  plan = check_plan_of({10,
                        {check_stop(StopKind::target, 1, {0, 2}, 0, 0),
                         check_stop(StopKind::target, 0, {3, 0}, 5, 2)},
                        {{0, 2}, {3, 2}, {3, 0}, {3, 2}, {0, 2}}});
  EXPECT_EQ(check(job, plan).cost, 10);
  plan.routes[0].path.pop_back();
  EXPECT_TRUE(has_fault(job, plan, "does not return"));
  plan.routes[0].path.clear();
  EXPECT_EQ(check(job, plan).cost, 10);
}

TEST(Check, FollowsLoads) {
  Job job{.targets = {{.at = {1, 0}, .load = 0.1}, {.at = {2, 0}, .load = 0.2}},
          .depots = {Position(0, 0)},
          .capacity = 0.3};
  Plan plan = check_plan_of(
      {4,
       {check_stop(StopKind::start, -1, {0, 0}, 0), check_stop(StopKind::target, 0, {1, 0}, 1),
        check_stop(StopKind::target, 1, {2, 0}, 2), check_stop(StopKind::depot, -1, {0, 0}, 4)}});
  EXPECT_EQ(check(job, plan).cost, 4);
  plan.carries = true;
  EXPECT_TRUE(has_fault(job, plan, "load is given as 0, but is 0.1"));
  plan.carries = false;
  plan.routes[0].stops.pop_back();
  EXPECT_TRUE(has_fault(job, plan, "never reaches a depot"));
  job.capacity = 0.299999;
  EXPECT_TRUE(has_fault(job, plan, "over the capacity"));
}

TEST(Check, ComparesTheUnservedList) {
  Job job = check_job();
  job.targets.push_back({.at = {2, 0}});
  Plan plan = check_plan();
  EXPECT_TRUE(has_fault(job, plan, "not listed"));
  plan.unserved = {{.target = 2, .reason = Reason::cut_off}};
  EXPECT_TRUE(has_fault(job, plan, "another reason"));
  plan.unserved[0].reason = Reason::on_a_wall;
  EXPECT_TRUE(has_fault(job, plan, "does not allow"));
  EXPECT_TRUE(check(job, {.unserved = plan.unserved}).valid);
  job.allow_unserved = true;
  EXPECT_EQ(check(job, plan).cost, 7);
}

TEST(Check, SeesOneUnitInALargeWholeCost) {
  const Job job{
      .metric = Metric::manhattan, .start = Position(0, 0), .targets = {{.at = {1e8, 0}}}};
  Plan plan = check_plan_of({1e8,
                             {check_stop(StopKind::start, -1, {0, 0}, 0),
                              check_stop(StopKind::target, 0, {1e8, 0}, 1e8)}});
  EXPECT_TRUE(check(job, plan).valid);
  plan.cost = 1e8 - 1;
  EXPECT_TRUE(has_fault(job, plan, "plan's cost"));
}

TEST(Check, KnowsEveryMetric) {
  const auto between = [](Metric metric, const Position& a, const Position& b) {
    return checking::point_distance(metric, a, b);
  };
  EXPECT_EQ(between(Metric::euclidean, {0, 0, {0.0}}, {2, -3, {6.0}}), 7);
  EXPECT_EQ(between(Metric::manhattan, {0, 0, {0.0}}, {2, -3, {6.0}}), 11);
  EXPECT_EQ(between(Metric::chebyshev, {0, 0, {0.0}}, {2, -3, {6.0}}), 6);
  EXPECT_EQ(between(Metric::rounded_euclidean, {0, 0}, {4.5, 0}), 5);
  EXPECT_EQ(between(Metric::rounded_manhattan, {0, 0}, {1.3, 1.3}), 3);
  EXPECT_EQ(between(Metric::rounded_chebyshev, {0, 0}, {1.3, 2.4}), 2);
  EXPECT_EQ(between(Metric::ceiled_euclidean, {0, 0}, {1, 1}), 2);
  EXPECT_EQ(between(Metric::pseudo_euclidean, {0, 0}, {10, 0}), 4);
  // A degree and a half of the equator is 166.99 km.
  EXPECT_EQ(between(Metric::geographic, {0, 0}, {0, -1.30}), 167);
}

Map check_random_map(std::mt19937& random, int width, int height) {
  const bool terrain = random() % 2 == 0;
  std::vector<double> costs(static_cast<std::size_t>(width) * height);
  for (double& cost : costs) {
    cost = terrain ? 0.25 * static_cast<double>(1 + random() % 12) : 1;
    if (random() % 5 == 0) cost = std::nan("");
  }
  costs[0] = 1;
  return Map::from_costs(width, height, costs);
}

TEST(Check, FindsTheLegsThatRelaxingEveryStepFinds) {
  constexpr int kSide = 6;
  std::mt19937 random(1);
  checking::GridSearch search;
  for (int round = 0; round < 40; ++round) {
    const Map map = check_random_map(random, kSide, kSide);
    const checking::GridRules rules(map, static_cast<Moves>(round % 5), round % 2 == 0);
    const auto cell = [](int index) { return Cell{index % kSide, index / kSide}; };
    std::vector<double> best(map.data().ground.size(), INFINITY);
    best[0] = 0;
    for (bool changed = true; std::exchange(changed, false);) {
      for (int pair = 0; pair < kSide * kSide * kSide * kSide; ++pair) {
        const auto [from, to] = std::div(pair, kSide * kSide);
        const double cost = best[from] + rules.step(cell(from), cell(to)).value_or(INFINITY);
        changed = changed || cost < best[to];
        best[to] = std::min(best[to], cost);
      }
    }
    for (int to = 0; to < kSide * kSide; ++to) {
      EXPECT_FLOAT_EQ(search.shortest(rules, {0, 0}, cell(to)), best[to]) << "round " << round;
    }
  }
}

/// A small job of any kind.
Job check_random_job(std::mt19937& random) {
  constexpr int kSide = 7;
  Job job{.allow_unserved = random() % 4 != 0};
  const unsigned kind = random() % 6;
  if (kind == 0) {
    Matrix matrix{kSide, std::vector<double>(std::size_t{kSide} * kSide)};
    for (int a = 0; a < kSide; ++a) {
      for (int b = 0; b < a; ++b) {
        matrix.entries[a * kSide + b] = matrix.entries[b * kSide + a] = random() % 30;
      }
    }
    job.matrix = std::make_shared<Matrix>(matrix);
  } else if (kind == 1) {
    job.metric = static_cast<Metric>(random() % 9);
  } else {
    MapData data = check_random_map(random, kSide, kSide).data();
    if (kind == 2) data.frame = Frame{{-1.5, 2}, 0.05};
    job.map = Map(data);
    job.moves = static_cast<Moves>(random() % 5);
    job.cut_corners = random() % 2 == 0;
    job.beside = random() % 2 == 0;
  }
  const auto anywhere = [&](bool on_floor) {
    Cell cell{static_cast<int>(random() % kSide),
              job.matrix ? 0 : static_cast<int>(random() % kSide)};
    if (!job.map) return Position(cell.x, cell.y);
    const Point centre = job.map->centre_of(on_floor && !job.map->is_floor(cell) ? Cell{} : cell);
    return Position(centre.x, centre.y);
  };
  if (random() % 3 != 0) job.start = anywhere(true);
  job.end = {static_cast<End::Kind>(random() % 3), anywhere(true)};
  for (unsigned count = random() % 7; count > 0; --count) {
    job.targets.push_back({.at = anywhere(false), .load = static_cast<double>(random() % 4)});
    if (random() % 4 == 0) job.targets.back().any_of = {anywhere(false), anywhere(false)};
  }
  if (random() % 2 == 0) {
    job.depots = {anywhere(true), anywhere(true)};
    job.capacity = 2 + random() % 4;
  }
  job.agents.resize(1 + random() % 3);
  job.objective = static_cast<Objective>(random() % 2);
  if (random() % 2 == 0) job.cell_size = 0.3;
  return job;
}

TEST(Check, AgreesWithThePlannerOnRandomJobs) {
  std::mt19937 random(2);
  for (int round = 0; round < 600; ++round) {
    const Job job = check_random_job(random);
    const Plan plan = solve(job, {.strategy = static_cast<Strategy>(round % 4),
                                  .threads = 1,
                                  .path = static_cast<PathDetail>(round % 3)});
    const Verdict verdict = check(job, plan);
    ASSERT_TRUE(verdict.valid) << "round " << round << ": " << verdict.fault << to_json(plan);
  }
}

}  // namespace
}  // namespace gridtour
