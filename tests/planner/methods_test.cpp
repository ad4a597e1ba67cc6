// A method or a bound is never given a problem with a feature that it does not list.
#include "planner/methods.hpp"

#include <gtest/gtest.h>
#include <gridtour/error.hpp>

#include <array>

#include "problem/summary_rule.hpp"

namespace gridtour {
namespace {

/// The farther of two targets may not come last.
struct NewRule {
  static constexpr Rule::Scope kScope = Rule::Scope::route;
  using Summary = int;  // The last target.

  static Summary of(int /*agent*/, const Event& event) { return event.target; }
  static Summary join(Summary first, Cost /*leg*/, Summary second) {
    return second == kNone ? first : second;
  }
  static bool allows(int /*agent*/, Summary last) { return last != 1; }
};

class Methods : public testing::Test {
 protected:
  Job job_{.start = Position{0, 0}, .targets = {{.at = {1, 0}}, {.at = {2, 0}}}};
  CompiledJob compiled_ = Compiler(job_).compile(0);
  ProblemDraft draft_ = compiled_.draft;
  Context plain_{job_, compiled_};
  Context ruled_ = plain_.with(Problem(draft_, kTwoWay, {make_rule(NewRule{})}));
  Budget budget_;
};

TEST_F(Methods, OneThatDoesNotListAFeatureIsPassedOver) {
  const std::array methods{Method{"plain",
                                  {},
                                  [](const Attempt& /*attempt*/) {
                                    return std::optional(Solution{{}, 1});
                                  }},
                           Method{"ruled", {Feature::other_rule}, [](const Attempt& /*attempt*/) {
                                    return std::optional(Solution{{}, 2});
                                  }}};
  EXPECT_EQ(first_solution(methods, {plain_, Strategy::automatic, budget_}).bound, 1);
  EXPECT_EQ(first_solution(methods, {ruled_, Strategy::automatic, budget_}).bound, 2);
  EXPECT_THROW(first_solution(std::span(methods).first(1), {ruled_, Strategy::automatic, budget_}),
               InputError);
}

TEST_F(Methods, ABoundThatDoesNotListAFeatureIsPassedOver) {
  EXPECT_GT(first_bound(bounds(), plain_, budget_), 0);
  EXPECT_EQ(first_bound(bounds(), ruled_, budget_), 0);
}

TEST_F(Methods, ANewRuleIsKeptAndNothingIsClaimedOfIt) {
  for (const Strategy strategy : {Strategy::automatic, Strategy::exact}) {
    const Solution solution = first_solution(methods_for(strategy), {ruled_, strategy, budget_});
    ASSERT_EQ(solution.itineraries.front().size(), 2U);
    EXPECT_EQ(solution.itineraries.front().back().task, 0);
    EXPECT_EQ(solution.bound, 0);
  }
}

}  // namespace
}  // namespace gridtour
