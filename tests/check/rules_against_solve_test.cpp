// Check takes what solve plans under random mixes of rules.
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <map>
#include <string>

#include "check/divided_job.hpp"

namespace gridtour {
namespace {

/// Gives a job some rules, in any mix that is not refused.
class RuleMixer {
 public:
  RuleMixer(Job& job, Random& random) : job_(job), random_(random) {}

  void mix() {
    job_.objective = static_cast<Objective>(random_.below(5));
    const bool for_prizes = job_.objective == Objective::prize;
    has_prizes_ = for_prizes || (job_.objective == Objective::total && one_in(2));
    if (one_in(3)) job_.speed = 0.3 * (1 + random_.below(6));
    job_.service = sometimes(4, 0, 4);
    job_.range = sometimes(4, 3, 20);
    if (one_in(4)) job_.shift = shift();
    if (!job_.depots.empty()) job_.depot_time = sometimes(3, 0, 5);
    for (Agent& agent : job_.agents) {
      if (one_in(6)) agent.shift = shift();
      agent.range = sometimes(8, 3, 20);
    }
    if (for_prizes) job_.targets.push_back({.at = anywhere(), .rules = TargetRules{.prize = 3}});
    for (int target = 0; target < std::ssize(job_.targets); ++target) add_rules(target);
    if (has_orders_ && one_in(2)) job_.orders_per_trip = 1;
    if (has_pairs_ && one_in(2)) job_.capacity = 1 + random_.below(3);
  }

 private:
  bool one_in(int count) { return random_.below(count) == 0; }
  std::optional<double> sometimes(int count, double least, int choices) {
    return one_in(count) ? std::optional(least + random_.below(choices)) : std::nullopt;
  }
  Shift shift() { return {static_cast<double>(random_.below(10)), sometimes(2, 15, 50)}; }
  Position anywhere() {
    return {static_cast<double>(random_.below(7)), static_cast<double>(random_.below(6))};
  }

  template <class Stay>
  void add_times(Stay& stay) {
    stay.service = sometimes(6, 0, 4);
    stay.earliest = sometimes(6, 0, 20);
    stay.latest = sometimes(6, stay.earliest.value_or(0), 30);
  }

  void add_rules(int target) {
    TargetRules& rules = job_.targets[target].rules.edit();
    add_times(rules);
    rules.rank = sometimes(4, 0, 3);
    if (target > 0 && one_in(6)) rules.after = {random_.below(target)};
    if (has_prizes_ && !rules.prize) rules.prize = sometimes(2, 0, 12);
    if (one_in(4)) {
      rules.to = Delivery{.at = anywhere()};
      if (one_in(3)) rules.to->any_of = {anywhere(), anywhere()};
      add_times(*rules.to);
      has_pairs_ = true;
    } else if (!job_.depots.empty()) {
      rules.release = sometimes(6, 0, 20);
      rules.due = sometimes(6, rules.release.value_or(0), 40);
      if (!rules.prize && one_in(2)) rules.order = std::to_string(random_.below(2));
      has_orders_ = has_orders_ || rules.order;
    }
  }

  Job& job_;
  Random& random_;
  bool has_prizes_ = false;
  bool has_pairs_ = false;
  bool has_orders_ = false;
};

/// `prepare` changes the ground of each job before it gets its rules.
template <class Prepare>
void expect_agreement_under_rules(bool snap, const Prepare& prepare) {
  int planned = 0;
  int failures = 0;
  for (int round = 0; round < 300 && failures < 5; ++round) {
    Random random(round);
    Job job = divided_job(random, snap);
    prepare(job, random);
    RuleMixer(job, random).mix();
    const Strategy strategy = round % 4 == 0   ? Strategy::nearest
                              : round % 4 == 1 ? Strategy::given
                                               : Strategy::automatic;
    Plan plan;
    std::string fault;
    try {
      plan = solve(
          job, {.strategy = strategy, .threads = 1, .path = static_cast<PathDetail>(round % 3)});
      fault = check(job, plan).fault;
    } catch (const std::exception& error) {
      fault = error.what();
    }
    EXPECT_EQ(fault, "") << "round " << round << ": " << to_json(plan);
    failures += fault.empty() ? 0 : 1;
    planned += plan.cost ? 1 : 0;
  }
  EXPECT_GT(planned, 100);
}

MapData open_floor(const Job& job) {
  MapData data = job.map->data();
  std::ranges::fill(data.ground, Ground::floor);
  return data;
}

TEST(CheckAgainstSolve, AgreesUnderRulesOnPoints) {
  expect_agreement_under_rules(false, [](Job& job, Random& /*random*/) {
    job.map.reset();
    job.moves.reset();
    job.cut_corners = job.beside = false;
  });
}

TEST(CheckAgainstSolve, AgreesUnderRulesOnDividedMaps) {
  expect_agreement_under_rules(false, [](Job& /*job*/, Random& /*random*/) {});
}

TEST(CheckAgainstSolve, AgreesUnderRulesOnSnappedJobs) {
  expect_agreement_under_rules(true, [](Job& /*job*/, Random& /*random*/) {});
}

TEST(CheckAgainstSolve, AgreesUnderRulesOnOneWayFloor) {
  expect_agreement_under_rules(false, [](Job& job, Random& random) {
    MapData data = open_floor(job);
    data.arrows.resize(data.ground.size());
    for (Arrow& arrow : data.arrows) arrow = static_cast<Arrow>(random.below(5));
    job.map = Map(std::move(data));
  });
}

}  // namespace
}  // namespace gridtour
