#include <algorithm>
#include <sstream>

#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

class PlanFiles : public FileTest {
 protected:
  static Plan short_plan() {
    const Route route{
        .cost = 2,
        .stops = {{.kind = StopKind::start, .step = 0, .at = Position(0, 0)},
                  {.target = 0, .step = 2, .at = Position(1, 1), .name = "A1", .cost_so_far = 2}},
        .path = {{0, 0}, {1, 0}, {1, 1}}};
    return {.status = Status::optimal, .cost = 2, .lower_bound = 2, .routes = {route}};
  }

  template <class Write>
  static std::string written(Write write, const std::vector<Plan>& plans, const Job& job = {}) {
    std::ostringstream out;
    write(out, std::vector(plans.size(), job), plans);
    return out.str();
  }

  static testing::AssertionResult reports(const std::vector<Plan>& plans, std::string_view words,
                                          const Job& job = {}) {
    const std::string report = written(write_report, plans, job);
    return testing::AssertionResult(report.find(words) != std::string::npos) << report;
  }
};

TEST_F(PlanFiles, JsonIsOneLineWithWholeNumbers) {
  EXPECT_EQ(to_json(short_plan()),
            R"({"version":1,"status":"optimal","cost":2,"lower_bound":2,"routes":[{"cost":2,)"
            R"("stops":[{"kind":"start","at":[0,0],"cost_so_far":0,"step":0},)"
            R"({"kind":"target","target":0,"name":"A1","at":[1,1],"cost_so_far":2,"step":2}],)"
            R"("path":[[0,0],[1,0],[1,1]]}],"unserved":[]})");
  EXPECT_EQ(to_json({.unserved = {{.target = 3, .reason = Reason::on_a_wall}}}),
            R"({"version":1,"status":"infeasible","cost":null,"lower_bound":null,"routes":[],)"
            R"("unserved":[{"target":3,"reason":"on a wall"}]})");
}

TEST_F(PlanFiles, PlansReadBackExactly) {
  Plan plan = short_plan();
  plan.cost = 0.1 + 0.2;
  plan.group = "a\n\"선반\"\\";
  plan.baselines = {1e20, 1e-7};
  plan.speed = 4;
  plan.carries = true;
  plan.routes.push_back({.stops = {{.target = 1, .at = Position(-1.5, 2, {3}), .load = 0.25}}});
  plan.unserved = {{.target = 2, .name = "B", .reason = Reason::too_heavy}};
  const auto plans = read_plans(write("p.json", to_json(plan) + "\r\n\n" + to_json(short_plan())));
  ASSERT_EQ(plans.size(), 2U);
  EXPECT_EQ(plans[0].cost, plan.cost);
  EXPECT_EQ(plans[0].group, plan.group);
  EXPECT_EQ(to_json(plans[0]), to_json(plan));
  EXPECT_EQ(to_json(plans[1]), to_json(short_plan()));
}

TEST_F(PlanFiles, PlansMayBeIndentedAndFaultsNameTheirKey) {
  const auto path = write("p.json", R"({"status": "feasible", "routes": [
{"cost": 1, "stops": []},
{"cost": 2, "stops": []}
]})");
  EXPECT_EQ(read_plans(path).at(0).routes.at(1).cost, 2);
  write("p.json", R"({"status": "optimal", "routes": [{"stops": [{"kind": "rest"}]}]})");
  EXPECT_TRUE(fails_with([&] { read_plans(path); }, "p.json: routes[0].stops[0].kind: \"rest\""));
  write("p.json", to_json(short_plan()) + "\n{oops}");
  EXPECT_TRUE(fails_with([&] { read_plans(path); }, "plan 2: line 2: not valid JSON"));
}

TEST_F(PlanFiles, StopListKeepsTextAsText) {
  Plan plan = short_plan();
  plan.group = "-1";
  plan.routes[0].stops[1].name = "=A1";
  const Job job{.columns = {{"@item", {"6\" nail, zinc"}}, {"Stop", {}}}};
  EXPECT_EQ(written(write_stop_list, {plan}, job),
            "group,agent,stop,kind,target,name,x,y,load,cost_so_far,'@item,input_Stop\n"
            "-1,0,0,start,,,0,0,,0,,\n"
            "-1,0,1,target,0,'=A1,1,1,,2,\"6\"\" nail, zinc\",\n");
  plan.group = "é";
  EXPECT_TRUE(written(write_stop_list, {plan}).starts_with("\xEF\xBB\xBFgroup,"));
}

TEST_F(PlanFiles, StopListGuardsFormulasButNotNegativeNumbers) {
  for (const auto& [value, cell] :
       {std::pair("-1.57", "-1.57"), std::pair("-1e-3", "-1e-3"), std::pair("-1,5", "\"-1,5\""),
        std::pair("-2+3", "'-2+3"), std::pair("-inf", "'-inf"), std::pair("-", "'-"),
        std::pair("+49", "'+49")}) {
    const std::string list =
        written(write_stop_list, {short_plan()}, {.columns = {{"a", {value}}}});
    EXPECT_TRUE(list.ends_with("," + std::string(cell) + "\n")) << list;
  }
}

TEST_F(PlanFiles, StopListOfARobotHasSecondsAndYaw) {
  Plan plan = short_plan();
  plan.speed = 0.5;
  const Job job{.map = Map({.width = 1, .height = 1, .ground = {Ground::floor}, .frame = Frame{}})};
  EXPECT_EQ(written(write_stop_list, {plan}, job),
            "group,agent,stop,kind,target,name,x,y,load,cost_so_far,seconds,yaw\n"
            ",0,0,start,,,0,0,,0,0,0\n"
            ",0,1,target,0,A1,1,1,,2,4,1.5707963267948966\n");
  plan.routes[0].path.clear();
  EXPECT_TRUE(written(write_stop_list, {plan}, job).ends_with(",2,4,\n"));
}

TEST_F(PlanFiles, ReportRoundsTheGapUp) {
  Plan plan = short_plan();
  EXPECT_TRUE(reports({plan}, "2, optimal"));
  plan.status = Status::feasible;
  plan.lower_bound = 1000;
  for (const auto& [cost, words] :
       {std::pair(1011.1, "at most 1.2% above the optimum"),
        std::pair(1012.0, "at most 1.2% above"), std::pair(1000.001, "at most 0.01% above")}) {
    plan.cost = cost;
    EXPECT_TRUE(reports({plan}, words));
  }
  plan.lower_bound.reset();
  EXPECT_TRUE(reports({plan}, "not proved optimal"));
}

TEST_F(PlanFiles, ReportAddsUpGroups) {
  Plan good = short_plan();
  good.group = "a";
  good.speed = 0.02;
  good.baselines = {8, 2};
  const Plan bad{.unserved = {{.name = "Z\x1B", .reason = Reason::unknown_name, .hint = "try Z1"}},
                 .group = "b"};
  const Job job{.cell_size = 1};
  const std::vector plans{bad, good, good};
  EXPECT_TRUE(reports(plans, "b, target 0 (Z ): unknown name; try Z1", job));
  EXPECT_TRUE(reports(plans, "2 planned, 2 proved optimal, 1 with no plan", job));
  EXPECT_TRUE(reports(plans, "Total cost:    4 m, optimal\nTotal time:    3 min 20 s", job));
  EXPECT_TRUE(reports(plans, "16 m; this plan saves 12 m (75%)", job));
}

TEST_F(PlanFiles, ReportStaysShort) {
  Plan plan = short_plan();
  plan.routes[0].stops.resize(5000);
  plan.unserved.resize(5000);
  EXPECT_LT(std::ranges::count(written(write_report, {plan}), '\n'), 40);
  EXPECT_TRUE(reports({plan}, "and 4990 more"));
}

TEST_F(PlanFiles, PuzzleAnswers) {
  EXPECT_EQ(puzzle_answer(Puzzle::squirrel, {.cost = 2e12}), "2000000000000\n");
  EXPECT_EQ(puzzle_answer(Puzzle::eighty_six, short_plan()), "Undertaker\n2\n");
  EXPECT_EQ(puzzle_answer(Puzzle::eighty_six, {}), "Shorei\n");
}

}  // namespace
}  // namespace gridtour::io
