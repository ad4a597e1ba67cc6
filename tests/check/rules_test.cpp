// Check catches each broken rule and each false figure, in plans that are built by hand.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <cmath>
#include <functional>
#include <string_view>
#include <vector>

#include "check/ruled_plan.hpp"

namespace gridtour {
namespace {

struct Tampering {
  std::string_view fault;
  std::function<void(Job&, Plan&)> change;
};

void expect_faults(const RuledPlan& truth, const std::vector<Tampering>& cases) {
  const Verdict verdict = check(truth.job, truth.plan);
  ASSERT_EQ(verdict.fault, "");
  EXPECT_EQ(verdict.cost, truth.plan.cost);
  for (const auto& [fault, change] : cases) {
    RuledPlan changed = truth;
    change(changed.job, changed.plan);
    const std::string found = check(changed.job, changed.plan).fault;
    EXPECT_TRUE(fault.empty() ? found.empty() : found.find(fault) != std::string::npos)
        << "wanted '" << fault << "', got '" << found << "'";
  }
}

TargetRules& rules_of(Job& job, int target) { return job.targets[target].rules.edit(); }
Stop& stop_of(Plan& plan, int number) { return plan.routes[0].stops[number]; }

#define TAMPER(fault, ...)                                                             \
  Tampering {                                                                          \
    fault, []([[maybe_unused]] Job& job, [[maybe_unused]] Plan& plan) { __VA_ARGS__; } \
  }

TEST(CheckRules, TimesFollowFromTheJob) {
  expect_faults(timed_pair(),
                {
                    TAMPER("stop 1: 'leaves' is given as 113, but the agent leaves at 114",
                           rules_of(job, 0).earliest = 111),
                    TAMPER("stop 1: 'leaves'", rules_of(job, 0).service = 0),
                    TAMPER("stop 3: 'leaves'", rules_of(job, 0).to->service = 4),
                    TAMPER("stop 3: 'leaves'", rules_of(job, 0).to->earliest = 130),
                    TAMPER("stop 0: 'seconds' is given as 100, but the agent arrives at 99",
                           job.shift->from = 99),
                    TAMPER("stop 0: 'seconds'", job.agents[0].shift = Shift{99}),
                    TAMPER("stop 1: 'seconds'", job.speed = 1),
                    TAMPER("stop 2: 'seconds'", stop_of(plan, 2).seconds += 1e-3),
                    TAMPER("", stop_of(plan, 2).seconds += 1e-6),
                    TAMPER("lacks 'seconds'", stop_of(plan, 2).seconds = std::nan("")),
                    TAMPER("lacks 'leaves'", plan.timed = false),
                    TAMPER("but the route takes 22", plan.routes[0].seconds = 122),
                    TAMPER("it has times, but the job has none", job.shift.reset(),
                           job.service.reset(), rules_of(job, 0).earliest.reset()),
                });
}

TEST(CheckRules, WindowsAndShiftsAreKept) {
  expect_faults(
      timed_pair(),
      {
          TAMPER("", rules_of(job, 1).latest = 114),
          TAMPER("", rules_of(job, 1).latest = 114 - 1e-6),
          TAMPER("target 1 is reached at 114 s, 0.001 s after it closes",
                 rules_of(job, 1).latest = 113.999),
          TAMPER("the delivery of target 0 is reached", rules_of(job, 0).to->latest = 118),
          TAMPER("", job.shift->to = 122),
          TAMPER("1 s after the end of the shift", job.shift->to = 121),
          TAMPER("the end of the shift", job.agents[0].shift = Shift{100, 121}),
          TAMPER("at 00:02:02", job.clock_times = true, job.shift->to = 121),
          TAMPER("", job.clock_times = true, job.shift->to = 50),
      });
}

TEST(CheckRules, PairsAreCarriedAndDelivered) {
  expect_faults(
      timed_pair(),
      {
          TAMPER("", job.capacity = 2),
          TAMPER("stop 1: the load of 2 is over the capacity of 1",
                 job.agents = {{.capacity = 1}, {}}, plan.routes.push_back(plan.routes[0])),
          TAMPER("stop 2: the load is given as 3, but is 2", stop_of(plan, 2).load = 3),
          TAMPER("stop 3: the load is given as 2, but is 0", stop_of(plan, 3).load = 2),
          TAMPER("target 0 cannot be delivered at 8,0", rules_of(job, 0).to->at.x = 7),
          TAMPER("no delivery for target 1", stop_of(plan, 3).target = 1),
          TAMPER("no delivery for target -1", stop_of(plan, 3).target = -1),
          TAMPER("is not on board", stop_of(plan, 1).kind = StopKind::delivery),
          TAMPER("is not on board", plan.routes[0].stops.push_back(Stop(stop_of(plan, 3)))),
          TAMPER("target 0 is never delivered", plan.routes[0].stops.pop_back(),
                 plan.routes[0].path.resize(5)),
      });
}

TEST(CheckRules, AfterAndRankOrderTheStops) {
  expect_faults(timed_pair(),
                {
                    TAMPER("", rules_of(job, 1).after = {0}),
                    TAMPER("target 0 comes after target 1", rules_of(job, 0).after = {"Tape"}),
                    TAMPER("", rules_of(job, 0).rank = -1, rules_of(job, 1).rank = -1),
                    TAMPER("target 1 has a lower rank than target 0", rules_of(job, 0).rank = 0,
                           rules_of(job, 1).rank = -1),
                });
  expect_faults(two_trips(), {TAMPER("", rules_of(job, 0).rank = 2, rules_of(job, 2).rank = 1)});
  expect_faults(two_agents(),
                {TAMPER("which this agent has not served", rules_of(job, 1).after = {0})});
}

TEST(CheckRules, TripsKeepToTheirRangeAndTheirTimes) {
  expect_faults(
      two_trips(),
      {
          TAMPER("", job.range = 8),
          TAMPER("stop 5: the trip costs 8, which is beyond the range of 7.999", job.range = 7.999),
          TAMPER("beyond the range of 7", job.range = 8, job.agents[0].range = 7),
          TAMPER("stop 0: 'leaves'", rules_of(job, 1).release = 1),
          TAMPER("stop 3: 'leaves'", rules_of(job, 2).release = 21),
          TAMPER("stop 5: 'leaves'", job.depot_time = 6),
          TAMPER("", rules_of(job, 0).due = 4),
          TAMPER("target 1 reaches the depot at 4 s, 1 s after it is due", rules_of(job, 0).due = 9,
                 rules_of(job, 1).due = 3),
          TAMPER("the trip of target 2 never reaches a depot", rules_of(job, 2).order.reset(),
                 plan.orders[2].reset(), stop_of(plan, 4).tote = 0,
                 job.targets[2].load = stop_of(plan, 4).load = 0, plan.routes[0].stops.pop_back()),
      });
}

TEST(CheckRules, ALoopClosesWithinTheRangeAndTheShift) {
  const RuledPlan loop{{.end = End::start(),
                        .targets = {{.at = {0, 0}}, {.at = {3, 0}}},
                        .shift = Shift{10, 16},
                        .range = 6},
                       {.status = Status::optimal,
                        .cost = 6,
                        .routes = {{.cost = 6,
                                    .stops = {ruled_stop(StopKind::target, 0, 0, 0, 0, 10, 10),
                                              ruled_stop(StopKind::target, 1, 3, 3, 0, 13, 13)},
                                    .seconds = 6}},
                        .timed = true}};
  expect_faults(loop, {TAMPER("beyond the range", job.range = 5),
                       TAMPER("the end of the shift", job.shift->to = 15)});
}

TEST(CheckRules, OrdersStayWhole) {
  expect_faults(
      two_trips(),
      {
          TAMPER("", job.orders_per_trip = 2),
          TAMPER("the trip has 2 orders", job.orders_per_trip = 1),
          TAMPER("the trip has 2 orders", job.agents[0].orders_per_trip = 1),
          TAMPER("order \"A\" is split: the trip has 1 of its 2",
                 plan.orders[2] = rules_of(job, 2).order = "A"),
          TAMPER("order \"C\" never reaches a depot", rules_of(job, 2).release.reset(),
                 job.targets[2].load = stop_of(plan, 4).load = 0, stop_of(plan, 3).leaves = 9,
                 stop_of(plan, 4).seconds = stop_of(plan, 4).leaves = 13,
                 plan.routes[0].stops.pop_back()),
          TAMPER("'trip' is given as 1, but is 2", stop_of(plan, 4).trip = 1),
          TAMPER("lacks 'trip'", stop_of(plan, 0).trip = 0),
          TAMPER("'tote' is given as 1, but is 2", stop_of(plan, 2).tote = 1),
          TAMPER("its 'order' must be \"B\"", plan.orders[1] = "A"),
          TAMPER("but has none", stop_of(plan, 3).tote = 1),
      });
}

TEST(CheckRules, EachObjectiveHasItsCost) {
  const auto add_prize = [](RuledPlan both) {
    both.job.targets.push_back({.at = {9, 0}, .rules = TargetRules{.prize = 2.5}});
    both.plan.unserved = {{.target = 2, .reason = Reason::skipped}};
    return both;
  };
  for (const auto& [objective, cost] :
       std::vector<std::pair<Objective, double>>{{Objective::total, 9.5},
                                                 {Objective::longest, 4},
                                                 {Objective::finish, 50},
                                                 {Objective::agents, 7},
                                                 {Objective::prize, 2.5}}) {
    const bool has_prizes = objective == Objective::total || objective == Objective::prize;
    RuledPlan both = has_prizes ? add_prize(two_agents()) : two_agents();
    both.job.objective = objective;
    both.plan.cost = both.plan.lower_bound = cost;
    expect_faults(both, {TAMPER("the plan's cost", *plan.cost -= 0.01),
                         TAMPER("the plan's cost", *plan.cost += 0.01),
                         TAMPER("the lower bound", *plan.lower_bound += 0.01)});
  }
}

/// The corridor of `timed_pair`, with one more target that is left out.
RuledPlan leaving_out(Target target, Reason reason) {
  RuledPlan both = timed_pair();
  both.job.allow_unserved = true;
  both.job.capacity = 2;
  *both.plan.cost += target.rules->prize.value_or(0);
  both.job.targets.push_back(std::move(target));
  both.plan.unserved = {{.target = 2, .reason = reason}};
  return both;
}

TEST(CheckRules, APairHasTheReasonOfEitherEnd) {
  const auto pair = [](Delivery to, double load = 1) {
    return Target{.at = {1, 0}, .load = load, .rules = TargetRules{.to = std::move(to)}};
  };
  for (const RuledPlan& both : {leaving_out(pair({.at = {9, 0}}), Reason::on_a_wall),
                                leaving_out(pair({.at = {10, 0}}), Reason::cut_off),
                                leaving_out(pair({.at = {11, 0}}), Reason::outside_the_map),
                                leaving_out(pair({.location = "Z"}), Reason::unknown_name),
                                leaving_out(pair({.at = {3, 0}}, 3), Reason::too_heavy)}) {
    expect_faults(both,
                  {TAMPER("for another reason", plan.unserved[0].reason = Reason::does_not_fit),
                   TAMPER("has no prize", plan.unserved[0].reason = Reason::skipped),
                   TAMPER("is not listed", plan.unserved.clear()),
                   TAMPER("does not allow", job.allow_unserved = false)});
  }
}

TEST(CheckRules, AnOptionalTargetIsSkippedWhateverTheCause) {
  for (const double x : {1, 9, 10, 11}) {
    expect_faults(
        leaving_out({.at = {x, 0}, .rules = TargetRules{.prize = 3}}, Reason::skipped),
        {
            TAMPER("", job.allow_unserved = false),
            TAMPER("must be 'skipped'", plan.unserved[0].reason = Reason::cut_off),
            TAMPER("listed twice", plan.unserved.push_back(Unserved(plan.unserved[0]))),
            TAMPER("for another reason", job.targets[2].location = "Z"),
            TAMPER("", job.targets[2].location = "Z",
                   plan.unserved[0].reason = Reason::unknown_name),
            TAMPER("does not allow", job.targets[2].location = "Z",
                   plan.unserved[0].reason = Reason::unknown_name, job.allow_unserved = false),
        });
  }
}

TEST(CheckRules, SaysWhatItCannotVerify) {
  const RuledPlan misfit = leaving_out({.at = {1, 0}}, Reason::does_not_fit);
  EXPECT_EQ(check(misfit.job, misfit.plan).unverified, "whether more targets would fit");
  const RuledPlan none{
      {.start = Position(0, 0), .targets = {{.at = {9, 0}, .rules = TargetRules{.latest = 5}}}},
      {.unserved = {{.reason = Reason::does_not_fit}}}};
  EXPECT_EQ(check(none.job, none.plan).unverified, "whether the job has a plan");
  expect_faults(
      none, {
                TAMPER("no one-way floor or rule shuts it out",
                       rules_of(job, 0) = {.service = 1, .earliest = 5}),
                TAMPER("names no target", plan.unserved.clear()),
                TAMPER("the job has a plan", job.allow_unserved = true, job.range = 1),
                TAMPER("", plan.unserved.clear(), job.end = End::at(Position(2, 0)), job.range = 1),
            });
}

#undef TAMPER

}  // namespace
}  // namespace gridtour
