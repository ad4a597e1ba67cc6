// Plans under `avoid` that are built by hand, and each fault that check must find in them.
#include <gtest/gtest.h>

#include <gridtour/gridtour.hpp>
#include <string>
#include <vector>

namespace gridtour {
namespace {

struct TickedPlan {
  Job job{.map = Map::from_walls(4, 2, {0, 0, 0, 0, 0, 0, 0, 1}), .agents = {}, .avoid = true};
  Plan plan{.status = Status::feasible, .cost = 0};

  /// Adds an agent that has nothing to do but to follow this path.
  TickedPlan& walk(const std::vector<Point>& path, bool has_end = true) {
    const Position start(path.front().x, path.front().y);
    const Position end(path.back().x, path.back().y);
    const auto last = std::ssize(path) - 1;
    Route route{static_cast<double>(last), {{StopKind::start, -1, 0, start}}, path};
    if (has_end) route.stops.push_back({StopKind::end, -1, last, end, "", route.cost});
    job.agents.push_back({start, has_end ? End::at(end) : End::anywhere()});
    plan.routes.push_back(route);
    plan.cost = plan.cost.value_or(0) + route.cost;
    return *this;
  }

  [[nodiscard]] std::string fault() const { return check(job, plan).fault; }
  [[nodiscard]] testing::AssertionResult fails_with(const std::string& words) const {
    if (fault().find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the fault is '" << fault() << "'";
  }
  Route& route() { return plan.routes.front(); }
};

/// A tick is 2 s. The agent waits for its shift and for `earliest`, serves, unloads, waits for a
/// release, serves and unloads. Another, whose shift begins first, only stands by.
TickedPlan a_day_in_ticks() {
  TickedPlan day;
  day.job.agents = {{.shift = Shift{101}}, {.start = Position(3, 0), .shift = Shift{100}}};
  day.job.targets = {{.at = {1, 0}, .rules = TargetRules{.service = 3, .earliest = 105}},
                     {.at = {0, 1}, .rules = TargetRules{.release = 115}}};
  day.job.depots = {Position(0, 0)};
  day.job.depot_time = 1;
  day.job.cell_size = 4;
  day.job.speed = 2;
  const auto stop = [](StopKind kind, int target, Position at, int step, int served, int leaves) {
    return Stop{.kind = kind,
                .target = target,
                .step = step,
                .at = std::move(at),
                .cost_so_far = 4.0 * (step - served),
                .load = kind == StopKind::target ? 1.0 : 0.0,
                .seconds = 100.0 + 2 * step,
                .leaves = 100.0 + 2 * leaves};
  };
  const Route busy{
      32,
      {stop(StopKind::start, -1, {0, 0}, 0, 0, 1), stop(StopKind::target, 0, {1, 0}, 3, 0, 5),
       stop(StopKind::depot, -1, {0, 0}, 6, 2, 8), stop(StopKind::target, 1, {0, 1}, 9, 3, 9),
       stop(StopKind::depot, -1, {0, 0}, 11, 3, 12)},
      {{0, 0},
       {0, 0},
       {1, 0},
       {1, 0},
       {1, 0},
       {1, 0},
       {0, 0},
       {0, 0},
       {0, 0},
       {0, 1},
       {0, 1},
       {0, 0},
       {0, 0}},
      23};
  const Route idle{0, {stop(StopKind::start, -1, {3, 0}, 0, 0, 0)}, {{3, 0}}};
  day.plan = {.status = Status::feasible,
              .cost = 32,
              .routes = {busy, idle},
              .speed = 2,
              .carries = true,
              .timed = true};
  return day;
}

TEST(CheckTicks, AgentsMayFollowWaitAndGoRound) {
  EXPECT_EQ(
      TickedPlan().walk({{0, 0}, {1, 0}, {1, 0}, {2, 0}}).walk({{1, 0}, {2, 0}, {3, 0}}).fault(),
      "");
  TickedPlan ring;
  ring.walk({{0, 0}, {1, 0}}).walk({{1, 0}, {1, 1}}).walk({{1, 1}, {0, 1}}).walk({{0, 1}, {0, 0}});
  EXPECT_EQ(ring.fault(), "");
}

TEST(CheckTicks, FindsConflicts) {
  EXPECT_EQ(TickedPlan().walk({{0, 0}, {1, 0}, {1, 1}}).walk({{2, 0}, {1, 0}, {0, 0}}).fault(),
            "agents 0 and 1 are both at 1,0 at tick 1");
  EXPECT_EQ(TickedPlan().walk({{0, 0}, {1, 0}}).walk({{1, 0}, {0, 0}}).fault(),
            "agents 0 and 1 swap 0,0 and 1,0 between ticks 0 and 1");
}

TEST(CheckTicks, AnAgentStaysForEver) {
  const std::vector<Point> through{{0, 0}, {0, 0}, {1, 0}, {2, 0}};
  EXPECT_TRUE(TickedPlan().walk(through).walk({{1, 1}, {1, 0}}).fails_with("agent 1 stays there"));
  EXPECT_TRUE(TickedPlan().walk({{1, 0}}, false).walk(through).fails_with("agent 0 stays there"));
  EXPECT_EQ(TickedPlan().walk({{1, 0}, {1, 1}}, false).walk(through).fault(), "");
}

TEST(CheckTicks, OnlySharedStartsAndSharedEndsAreDocks) {
  EXPECT_EQ(TickedPlan().walk({{0, 0}, {1, 0}}).walk({{0, 0}, {0, 0}, {0, 1}}).fault(), "");
  EXPECT_EQ(TickedPlan().walk({{0, 0}, {1, 0}}).walk({{2, 0}, {1, 0}}).fault(), "");
  EXPECT_TRUE(TickedPlan().walk({{0, 0}, {1, 0}}, false).walk({{2, 0}, {1, 0}}).fails_with("both"));
  EXPECT_TRUE(
      TickedPlan().walk({{0, 0}, {1, 0}}).walk({{1, 0}, {1, 0}, {2, 0}}).fails_with("both"));
  EXPECT_TRUE(TickedPlan()
                  .walk({{0, 0}, {1, 0}, {0, 0}})
                  .walk({{0, 0}, {0, 0}, {1, 0}})
                  .fails_with("swap"));
}

TEST(CheckTicks, ATickIsOneLegalStep) {
  EXPECT_TRUE(TickedPlan().walk({{0, 0}, {2, 0}}).fails_with("is not one move"));
  EXPECT_TRUE(TickedPlan().walk({{0, 0}, {1, 1}}).fails_with("is not one move"));
  EXPECT_TRUE(TickedPlan().walk({{3, 0}, {3, 1}, {2, 1}}).fails_with("meets a wall"));
  TickedPlan one_way;
  MapData data = one_way.job.map.value().data();
  data.arrows.resize(data.ground.size());
  data.arrows[1] = Arrow::left;
  one_way.job.map = Map(data);
  EXPECT_TRUE(one_way.walk({{0, 0}, {1, 0}}).fails_with("against an arrow"));
}

TEST(CheckTicks, ThePathEndsAtTheEnd) {
  TickedPlan one;
  one.walk({{0, 0}, {1, 0}}).route().path.push_back({1, 0});
  EXPECT_TRUE(one.fails_with("goes on after its end"));
  one.route().path.clear();
  EXPECT_TRUE(one.fails_with("no path"));
}

TEST(CheckTicks, AcceptsTrueTimes) {
  TickedPlan day = a_day_in_ticks();
  EXPECT_EQ(day.fault(), "");
  day.job.objective = Objective::finish;
  day.plan.cost = 124;
  EXPECT_EQ(day.fault(), "");
}

TEST(CheckTicks, FindsEachFaultOfTimeCostAndRule) {
  using Edit = void (*)(TickedPlan&);
  const std::vector<std::pair<std::string, Edit>> faults{
      {"stop 0: the agent leaves at tick 0",
       [](auto& it) {
         it.route().path[1] = {1, 0};
       }},
      {"its 'earliest' is tick 3", [](auto& it) { it.route().stops[1].step = 2; }},
      {"stop 1: the agent leaves at tick 4",
       [](auto& it) {
         it.route().path[5] = {0, 0};
       }},
      {"stop 2: the agent leaves at tick 7",
       [](auto& it) {
         it.route().path[8] = {0, 1};
       }},
      {"before the last stop is over", [](auto& it) { it.route().stops[2].step = 4; }},
      {"the path is elsewhere", [](auto& it) { it.route().stops[4].step = 10; }},
      {"the path has no step", [](auto& it) { it.route().stops[4].step = 13; }},
      {"the path ends before", [](auto& it) { it.route().path.pop_back(); }},
      {"cost_so_far is 24", [](auto& it) { it.route().stops[2].cost_so_far = 24; }},
      {"its cost is given as 16", [](auto& it) { it.route().cost = 16; }},
      {"the plan's cost", [](auto& it) { it.plan.cost = 48; }},
      {"'seconds' is given as 104", [](auto& it) { it.route().stops[1].seconds = 104; }},
      {"'leaves' is given as 109", [](auto& it) { it.route().stops[1].leaves = 109; }},
      {"the route takes 23", [](auto& it) { it.route().seconds = 24; }},
      {"never served",
       [](auto& it) {
         it.job.targets.push_back({.at = {2, 0}});
       }},
      {"load", [](auto& it) { it.route().stops[1].load = 0; }},
  };
  for (const auto& [words, edit] : faults) {
    TickedPlan day = a_day_in_ticks();
    edit(day);
    EXPECT_TRUE(day.fails_with(words)) << words;
  }
}

TEST(CheckTicks, CannotRefuteAJamOfSeveralAgents) {
  TickedPlan jam;
  jam.walk({{0, 0}, {1, 0}}).plan = {.status = Status::unknown};
  EXPECT_TRUE(jam.fails_with("the job has a plan"));
  jam.walk({{2, 0}}).plan = {.status = Status::infeasible};
  EXPECT_EQ(check(jam.job, jam.plan).unverified, "whether the job has a plan");
}

}  // namespace
}  // namespace gridtour
