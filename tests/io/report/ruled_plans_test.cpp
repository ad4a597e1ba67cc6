// What comes out of plans with rules.
#include <sstream>

#include "check/ruled_plan.hpp"
#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

using RuledOutput = FileTest;

template <class Writer>
std::string output_of(Writer writer, const RuledPlan& both) {
  std::ostringstream out;
  writer(out, {&both.job, 1}, {&both.plan, 1});
  return std::move(out).str();
}

void expect_parts(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts)
    EXPECT_NE(text.find(part), std::string::npos) << part << " in\n" << text;
}

TEST_F(RuledOutput, PlansAreReadAsTheyWereWritten) {
  for (const auto& [job, plan] : {timed_pair(), two_trips(), two_agents()}) {
    const Plan again = read_plans(write("plan.json", to_json(plan))).at(0);
    EXPECT_EQ(to_json(again), to_json(plan));
    EXPECT_EQ(check(job, again).fault, "");
  }
  expect_parts(to_json(two_trips().plan),
               {R"("seconds":24,"load":1,"leaves":24,"trip":2,"order":"C","tote":1})"});
}

TEST_F(RuledOutput, TheStopListHasTimesAndTotes) {
  RuledPlan both = two_trips();
  both.plan.clock_times = true;
  both.plan.orders[1] = "=1+1";
  both.job.columns = {{"Trip", {"a", "b", "c"}}};
  expect_parts(
      output_of(write_stop_list, both),
      {"cost_so_far,seconds,input_Trip,leaves,arrival_time,departure_time,trip,order,tote\n",
       ",target,1,,2,0,2,2,2,b,2,00:00:02,00:00:02,1,'=1+1,2\n",
       ",depot,,,0,0,0,4,4,,20,00:00:04,00:00:20,1,,\n"});
  expect_parts(output_of(write_stop_list, timed_pair()),
               {"seconds,leaves\n", ",delivery,0,,8,0,0,8,119,122\n"});
}

TEST_F(RuledOutput, TheReportTellsWaitingFromWork) {
  expect_parts(output_of(write_report, timed_pair()),
               {"Arrives  Waits  Leaves", "101 s    9 s   113 s", "delivery of target 0",
                "2 targets, with 1 delivery", "22 s: 4 s walking, 9 s working, 9 s waiting"});
  expect_parts(output_of(write_report, two_trips()),
               {"Order  Tote", "3 targets in 3 orders", "10 s working, 11 s waiting"});
}

TEST_F(RuledOutput, TheReportNamesTheObjective) {
  RuledPlan both = two_agents();
  both.job.objective = Objective::agents;
  expect_parts(output_of(write_report, both), {"Agents used:   2 of 3"});
  both.job.objective = Objective::finish;
  both.job.clock_times = both.plan.clock_times = true;
  both.plan.cost = 50;
  both.plan.lower_bound = 40.9;
  expect_parts(output_of(write_report, both),
               {"Finish:        00:00:50, no plan finishes before 00:00:40"});

  both.plan.group = "early";
  std::vector<Plan> plans{both.plan, both.plan};
  plans[1].cost = 60;
  std::ostringstream out;
  write_report(out, std::vector{both.job, both.job}, plans);
  expect_parts(out.str(), {"Last finish:   00:01:00"});
}

TEST_F(RuledOutput, SkippedTargetsAreCountedAndNotListed) {
  RuledPlan both = timed_pair();
  for (int target = 2; target < 1002; ++target) {
    both.job.targets.push_back({.at = {6, 0}, .name = "<coin>", .rules = TargetRules{.prize = 2}});
    both.plan.unserved.push_back({target, "<coin>", Reason::skipped});
  }
  const std::string report = output_of(write_report, both);
  expect_parts(report, {"Skipped:       1000 optional targets", "Prizes left:   2000"});
  EXPECT_EQ(report.find("coin"), std::string::npos);
  expect_parts(output_of(write_picture, both),
               {"1000 skipped", "<title>&lt;coin&gt;: skipped, prize 2</title>"});
}

TEST_F(RuledOutput, ThePictureTiesADeliveryToItsPickup) {
  expect_parts(output_of(write_picture, timed_pair()),
               {R"(class="delivery")", R"(class="tie")", ">3 (from 1) [0]<",
                "arrives 101 s, waits 9 s, leaves 113 s, opens 110 s"});
}

}  // namespace
}  // namespace gridtour::io
