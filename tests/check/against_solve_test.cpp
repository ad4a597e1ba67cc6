// Check takes what solve plans on maps of several regions, and nothing that is tampered with.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <map>
#include <string_view>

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
