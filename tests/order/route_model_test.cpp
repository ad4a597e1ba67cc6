// The route search under rules that it has never heard of.
#include <gtest/gtest.h>

#include "order/trips_fixture.hpp"
#include "order/vrp/search/route_search.hpp"
#include "problem/summary_rule.hpp"

namespace gridtour::trips_fixture {
namespace {

/// Gives the odd targets to agent 1.
struct Parity {
  static constexpr Rule::Scope kScope = Rule::Scope::route;
  using Summary = bool;  // Whether it holds another agent's target.

  static Summary of(int agent, const Event& event) {
    return event.kind == Event::Kind::task && event.target % 2 != agent;
  }
  static Summary join(Summary first, Cost /*leg*/, Summary second) { return first || second; }
  static bool allows(int /*agent*/, Summary strays) { return !strays; }
};

struct ShortTrips {
  static constexpr Rule::Scope kScope = Rule::Scope::trip;
  using Summary = int;

  static Summary of(int /*agent*/, const Event& event) {
    return event.kind == Event::Kind::task ? 1 : 0;
  }
  static Summary join(Summary first, Cost /*leg*/, Summary second) { return first + second; }
  [[nodiscard]] bool allows(int /*agent*/, Summary stops) const { return stops <= most; }

  int most = 0;
};

struct ShortRoutes {
  static constexpr Rule::Scope kScope = Rule::Scope::route;
  using Summary = Cost;

  static Summary of(int /*agent*/, const Event& /*event*/) { return 0; }
  static Summary join(Summary first, Cost leg, Summary second) { return first + leg + second; }
  [[nodiscard]] bool allows(int /*agent*/, Summary length) const { return length <= most; }

  Cost most = 0;
};

Evaluation outcome_of(const Case& given) {
  const NeighbourLists neighbours = nearest_neighbours(given.matrix);
  const Itineraries plan = search_routes({given.problem, neighbours}, given.matrix, {});
  return evaluate(given.problem, plan, given.matrix);
}

TEST(RouteModel, ARuleMayDifferByAgent) {
  ProblemDraft draft = line_draft(std::vector<Load>(9));
  draft.agents.push_back({.start = 0, .end = 0, .number = 1});
  const Case given = on_a_line(draft, 256, {make_rule(Parity{})});
  const NeighbourLists neighbours = nearest_neighbours(given.matrix);
  const Itineraries plan = search_routes({given.problem, neighbours}, given.matrix, {});
  EXPECT_EQ(audit(given, plan).first, 2 * (9 + 8) * 256);
  for (const Visit& visit : plan[1]) EXPECT_EQ(visit.task % 2, 1);
}

TEST(RouteModel, ARuleOfTripsIsKeptAtTheLeastCost) {
  const Evaluation outcome =
      outcome_of(on_a_line(line_draft(std::vector<Load>(8, 1)), 256, {make_rule(ShortTrips{3})}));
  EXPECT_EQ(outcome.fault, "");
  EXPECT_EQ(outcome.score.unserved, 0);
  EXPECT_EQ(outcome.score.total, 2 * (8 + 5 + 2) * 256);
}

TEST(RouteModel, TasksThatARuleShutsOutAreLeftOut) {
  const Evaluation outcome = outcome_of(
      on_a_line(line_draft(std::vector<Load>(8)), 256, {make_rule(ShortRoutes{Cost{11} * 256})}));
  EXPECT_EQ(outcome.fault, "");
  EXPECT_EQ(outcome.score.unserved, 3);
}

TEST(Evaluate, NamesWhatIsNotAllowed) {
  ProblemDraft draft = line_draft(std::vector<Load>{2, 2, 1});
  draft.agents.front().capacity = 3;
  const Case given = on_a_line(draft, 1, {make_rule(ShortRoutes{10})});
  const auto fault_of = [&](const Itinerary& itinerary) {
    return evaluate(given.problem, {&itinerary, 1}, given.matrix).fault;
  };
  constexpr Visit kUnload{kNone, 0};
  EXPECT_EQ(fault_of({{0, 1}, kUnload, {1, 2}, {2, 3}, kUnload}), "");
  EXPECT_EQ(fault_of({{0, 1}, {1, 2}, kUnload}), "a trip is overloaded");
  EXPECT_EQ(fault_of({{0, 1}}), "a load never reaches a depot");
  EXPECT_EQ(fault_of({{0, 2}, kUnload}), "a task is at the wrong place");
  EXPECT_EQ(fault_of({{0, 1}, {kNone, 1}}), "an agent unloads away from the depots");
  EXPECT_EQ(fault_of({{0, 1}, kUnload, {0, 1}, kUnload}), "a task is served twice");
  EXPECT_EQ(fault_of({{0, 1}, kUnload, {1, 2}, kUnload, {2, 3}, kUnload}), "a rule is broken");
}

TEST(Restrict, KeepsRulesAndPrizes) {
  ProblemDraft draft = line_draft(std::vector<Load>{1, 2, 3});
  draft.prizes = {7, kNever, kNever};
  const Problem whole(draft, {.symmetric = false}, {make_rule(ShortTrips{1})});
  const Problem first = whole.restrict(std::vector{2, 0}, whole.agents());
  EXPECT_EQ(first.loads(), (std::vector<Load>{3, 1}));
  EXPECT_EQ(first.target(0), 2);
  EXPECT_EQ(first.prize(1), 7);
  EXPECT_TRUE(whole.features().within(first.features()));
  EXPECT_TRUE(first.is_required(0));
}

}  // namespace
}  // namespace gridtour::trips_fixture
