// Check takes what solve plans on maps of several regions, and nothing that is tampered with.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "check/divided_job.hpp"

namespace gridtour {
namespace {

void expect_agreement_with_solve(bool snap) {
  Random random(2);
  for (int round = 0; round < 1000; ++round) {
    const Job job = divided_job(random, snap);
    const Plan plan =
        solve(job, {.strategy = round % 2 == 0 ? Strategy::automatic : Strategy::nearest,
                    .threads = 1,
                    .path = static_cast<PathDetail>(round % 3)});
    const Verdict verdict = check(job, plan);
    ASSERT_TRUE(verdict.valid) << "round " << round << ": " << verdict.fault << to_json(plan);
  }
}

TEST(CheckAgainstSolve, AgreesOnDividedMaps) { expect_agreement_with_solve(false); }

TEST(CheckAgainstSolve, AgreesOnSnappedJobs) { expect_agreement_with_solve(true); }

/// The same job in metres, with unknown cells, a clearance, and positions off the cells' centres.
Job on_a_robot_map(Job job, Random& random) {
  constexpr double kSide = 0.05;
  MapData data = job.map->data();
  data.frame = Frame{{-1.5, 2}, kSide};
  for (Ground& ground : data.ground) {
    if (ground == Ground::wall && random.below(2) == 0) ground = Ground::unknown;
  }
  const Map map(std::move(data));
  job.map = map;
  job.unknown = static_cast<Unknown>(random.below(2));
  job.clearance = random.below(4) == 0 ? kSide : 0;
  job.snap *= 2 * kSide;
  // Quarters of a cell make ties for the nearest floor, and positions on borders.
  const auto convert = [&](Position& at) {
    const Point centre = map.centre_of({static_cast<int>(at.x), static_cast<int>(at.y)});
    at.x = centre.x + kSide / 4 * (random.below(4) - 2);
    at.y = centre.y + kSide / 4 * (random.below(4) - 2);
  };
  const auto convert_place = [&](Place& place) { convert(std::get<Position>(place)); };
  if (job.start) convert_place(*job.start);
  convert_place(job.end.place);
  std::ranges::for_each(job.depots, convert_place);
  for (Agent& agent : job.agents) {
    if (agent.start) convert_place(*agent.start);
    if (agent.end) convert_place(agent.end->place);
  }
  for (Target& target : job.targets) {
    convert(target.at);
    std::ranges::for_each(target.any_of, convert);
  }
  return job;
}

/// Expects check to take solve's plan, or to refuse the job in solve's words, which it returns.
std::string expect_same_answer(const Job& job) {
  const auto refusal_of = [](const auto& work) -> std::string {
    try {
      work();
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  Plan plan;
  Verdict verdict;
  std::string refusal =
      refusal_of([&] { plan = solve(job, {.strategy = Strategy::nearest, .threads = 1}); });
  EXPECT_EQ(refusal_of([&] { verdict = check(job, plan); }), refusal);
  EXPECT_EQ(verdict.fault, "");
  return refusal;
}

TEST(CheckAgainstSolve, AgreesOnSnappedJobsInMetres) {
  Random random(4);
  int planned = 0;
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    if (expect_same_answer(on_a_robot_map(divided_job(random, true), random)).empty()) ++planned;
  }
  EXPECT_GT(planned, 500);
}

TEST(CheckAgainstSolve, RefusesABadJobInTheSameWords) {
  const Map map({.width = 4,
                 .height = 1,
                 .ground = {Ground::floor, Ground::floor, Ground::wall, Ground::unknown},
                 .bins = {{.name = "Shelf", .cells = {{2, 0}}}}});
  const auto matrix = std::make_shared<Matrix>(Matrix{2, {0, 1, 1, 0}});
  const Position wall(2, 0);
  const std::vector<std::pair<std::string_view, Job>> jobs = {
      {"at least one agent", {.agents = {}}},
      {"a.json: the start 2,0 is on a wall", {.map = map, .start = wall, .source = "a.json"}},
      {"the depot 2,0", {.map = map, .start = wall, .depots = {wall}}},
      {"the end 9,0 is outside", {.map = map, .end = End::at(Position(9, 0))}},
      {"agent 1's start 3,0 is in unknown", {.map = map, .agents = {{}, {Position(3, 0)}}}},
      {"agent 0's end 2,0", {.map = map, .agents = {{.end = End::at(wall)}}, .snap = 0.5}},
      {"within the clearance", {.map = map, .start = Position(1, 0), .clearance = 1}},
      {"walls on every side", {.map = map, .start = "shelf"}},
      {"nearest known name", {.map = map, .start = "Shelv"}},
      {"names need a layout", {.start = "Shelf"}},
      {"is no cell", {.map = map, .targets = {{.any_of = {{0, 0}, {0.5, 0}}}}}},
      {"not finite", {.start = Position(std::nan(""), 0)}},
      {"target 1 at 0,0,1 has 3", {.targets = {{wall}, {Position(0, 0, {1.0})}}}},
      {"than the limit", {.start = Position(0, 0, std::vector<double>(limits::kDimensions))}},
      {"no node of the matrix", {.matrix = matrix, .targets = {{wall}}}},
  };
  for (const auto& [words, job] : jobs) {
    EXPECT_NE(expect_same_answer(job).find(words), std::string::npos) << words;
  }
}

/// Changes the plan's first stop of a kind. False if it has none.
template <class Change>
bool change_a_stop(Plan& plan, StopKind kind, Change change) {
  for (Route& route : plan.routes) {
    const auto stop = std::ranges::find(route.stops, kind, &Stop::kind);
    if (stop == route.stops.end()) continue;
    change(route.stops, stop);
    return true;
  }
  return false;
}

/// Each makes a true plan false, or returns false if it does not apply.
std::map<std::string_view, bool (*)(Plan&)> tamperings() {
  static constexpr auto kErase = [](auto& stops, auto stop) { stops.erase(stop); };
  static constexpr auto kRepeat = [](auto& stops, auto stop) { stops.insert(stop, Stop(*stop)); };
  static constexpr auto kShift = [](auto&, auto stop) { stop->at->x += 1; };
  return {
      {"skip a target", [](Plan& plan) { return change_a_stop(plan, StopKind::target, kErase); }},
      {"serve twice", [](Plan& plan) { return change_a_stop(plan, StopKind::target, kRepeat); }},
      {"shift a target", [](Plan& plan) { return change_a_stop(plan, StopKind::target, kShift); }},
      {"shift a start", [](Plan& plan) { return change_a_stop(plan, StopKind::start, kShift); }},
      {"shift an end", [](Plan& plan) { return change_a_stop(plan, StopKind::end, kShift); }},
      {"shift a depot", [](Plan& plan) { return change_a_stop(plan, StopKind::depot, kShift); }},
      {"skip a depot", [](Plan& plan) { return change_a_stop(plan, StopKind::depot, kErase); }},
      {"give up a target",
       [](Plan& plan) {
         return change_a_stop(plan, StopKind::target, [&](auto& stops, auto stop) {
           plan.unserved.push_back({.target = stop->target, .reason = Reason::cut_off});
           stops.erase(stop);
         });
       }},
      {"hide an unserved target",
       [](Plan& plan) {
         if (plan.unserved.empty()) return false;
         plan.unserved.pop_back();
         return true;
       }},
      {"give another reason",
       [](Plan& plan) {
         if (plan.unserved.empty()) return false;
         Reason& reason = plan.unserved.front().reason;
         reason = reason == Reason::cut_off ? Reason::too_heavy : Reason::cut_off;
         return true;
       }},
      {"deny that there is a plan",
       [](Plan& plan) {
         if (plan.status == Status::infeasible) return false;
         plan = {.status = Status::infeasible, .unserved = plan.unserved};
         return true;
       }},
      {"understate the cost",
       [](Plan& plan) {
         if (!plan.cost) return false;
         *plan.cost -= 0.01;
         return true;
       }},
  };
}

TEST(CheckAgainstSolve, RejectsTamperedPlans) {
  Random random(3);
  std::map<std::string_view, int> tried;
  for (int round = 0; round < 300; ++round) {
    const Job job = divided_job(random, round % 2 == 0);
    const Plan plan = solve(job, {.strategy = Strategy::nearest, .threads = 1});
    for (const auto& [name, tamper] : tamperings()) {
      Plan tampered = plan;
      if (!tamper(tampered)) continue;
      ++tried[name];
      ASSERT_FALSE(check(job, tampered).valid) << "round " << round << ": " << name;
    }
  }
  EXPECT_EQ(tried.size(), tamperings().size());
}

}  // namespace
}  // namespace gridtour
