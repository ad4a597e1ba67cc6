// Rules, from each kind of input to the Job.
#include "io/fixtures.hpp"
#include "io/text/clock.hpp"
#include "job/validate.hpp"

namespace gridtour::io {
namespace {

using References = std::vector<TargetReference>;

class RuleInput : public FileTest {
 protected:
  /// Each of the `keys` is read from the column of its name.
  static Job table(std::string_view text, std::initializer_list<const char*> keys, Job job = {}) {
    ReadOptions options;
    for (const char* key : keys) options.columns[key] = key;
    apply_targets(text, "t.csv", job, options);
    return job;
  }

  static Job job_of(std::string_view json) {
    Job job;
    apply_job_keys(json, job);
    return job;
  }

  static testing::AssertionResult is_invalid(const Job& job, std::string_view words) {
    return fails_with([&] { naming_the_source(job, [&] { validate(job); }); }, words);
  }
};

TEST_F(RuleInput, Times) {
  const auto seconds = [](std::string_view text) { return TimeReader().read(text, "latest"); };
  for (const char* text :
       {"50400", "14:00", "14:00:00.000", "2:00 PM", "2pm", "2:00\u202fp.m.", "2026-03-02 14:00",
        "2026/3/2, 2:00 PM", "2026-03-02T14:00:00Z", "2026-03-02T14:00-0500"}) {
    EXPECT_EQ(seconds(text), 50400) << text;
  }
  EXPECT_EQ(seconds("12:00:30,5 AM"), 30.5);
  EXPECT_EQ(seconds("12 PM"), 43200);
  EXPECT_EQ(seconds("24:00"), 86400);
  for (const char* text : {"", "noon", "-1", "nan", "24:01", "14:60", "14:5", "14:00:", "13:00 PM",
                           "2026-03-02", "2026-02-30 14:00", "02/03/2026 14:00", "14:00+01:00"}) {
    EXPECT_THROW(seconds(text), InputError) << text;
  }
  EXPECT_EQ(parse_duration("26:01:30", "service"), 93690);
  EXPECT_THROW(parse_duration("1:30", "service"), InputError);
}

TEST_F(RuleInput, Shifts) {
  for (const char* text : {"21600-50400", "06:00-14:00", "6 AM \u2013 2 PM",
                           "2026-03-02 06:00-14:00", "2026-03-02 06:00-2026-03-02 14:00"}) {
    const Shift shift = parse_shift(text).shift;
    EXPECT_EQ(std::pair(shift.from, shift.to.value_or(0)), std::pair(21600.0, 50400.0)) << text;
  }
  EXPECT_FALSE(parse_shift("06:00-").shift.to);
  EXPECT_FALSE(parse_shift("0-60").on_clock);
  for (const char* text : {"06:00", "-", "9-5 PM", "2026-03-02 22:00-2026-03-03 06:00"}) {
    EXPECT_THROW(parse_shift(text), InputError) << text;
  }
}

TEST_F(RuleInput, AJobFile) {
  const Job job =
      job_of(R"({"service": "0:01:30", "agents": [{"shift": [5, null]}, {}], "targets": [
    {"at": [0, 0], "name": "a"}, {"at": [1, 0], "after": [0, "a"], "to": {"location": "B", "latest": 9}},
    {"at": [2, 0], "order": 17, "after": 1}]})");
  EXPECT_EQ(job.service, 90);
  EXPECT_FALSE(job.clock_times);
  EXPECT_EQ(job.agents[0].shift->from, 5);
  EXPECT_FALSE(job.agents[1].shift);
  EXPECT_FALSE(job.targets[0].rules.is_set());
  EXPECT_EQ(job.targets[1].rules->after, (References{0, "a"}));
  EXPECT_EQ(job.targets[1].rules->to->location, "B");
  EXPECT_EQ(job.targets[2].rules->order, "17");
  EXPECT_TRUE(job_of(R"({"agents": [{"shift": "06:00-"}]})").clock_times);
  EXPECT_TRUE(job_of(R"({"targets": [{"at": [0, 0], "due": "06:00"}]})").clock_times);
  EXPECT_TRUE(refuses("j.json", R"({"shift": [1]})", "shift: expected two times"));
  EXPECT_TRUE(refuses("j.json", R"({"targets": [{"at": [0, 0], "to": 3}]})", "targets[0].to: exp"));
}

TEST_F(RuleInput, ColumnsAreReadOnlyIfNamedAndComeBackLast) {
  constexpr std::string_view kText = "order,x,y,latest,note\nA,1,2,8:00,n\n,3,4,,\n";
  EXPECT_FALSE(table(kText, {}).targets[0].rules.is_set());
  const Job job = table(kText, {"latest", "order"}, {.group_by = "order"});
  EXPECT_TRUE(job.clock_times);
  EXPECT_EQ(job.targets[0].rules->latest, 28800);
  EXPECT_FALSE(job.targets[1].rules.is_set());
  ASSERT_EQ(job.columns.size(), 3U);
  EXPECT_EQ(job.columns[0].header + job.columns[1].header + job.columns[2].header,
            "noteorderlatest");
}

TEST_F(RuleInput, AColumnIsSharedOrTurnedOff) {
  Job job;
  apply_targets("x,y,load,name\n1,2,7,a\n", "t", job,
                {.columns = {{"prize", "load"}, {"name", ""}}});
  EXPECT_EQ(job.targets[0].load, 7);
  EXPECT_EQ(job.targets[0].rules->prize, 7);
  EXPECT_EQ(job.targets[0].name, "");
}

TEST_F(RuleInput, Deliveries) {
  const Job job = table("x;y;to;to_x;to_y;to_latest\n0;0;A1;;;1,5\n0;0;3,4;;;\n0;0;;5;6;\n",
                        {"to", "to_x", "to_y", "to_latest"});
  EXPECT_EQ(job.targets[0].rules->to->location, "A1");
  EXPECT_EQ(job.targets[0].rules->to->latest, 1.5);
  EXPECT_EQ(job.targets[1].rules->to->at, Position(3, 4));
  EXPECT_EQ(job.targets[2].rules->to->at, Position(5, 6));
  const Job nodes = table("location,to,after\n0,1,\n1,0,0\n", {"to", "after"},
                          job_of(R"({"matrix": [[0, 1], [1, 0]]})"));
  EXPECT_EQ(nodes.targets[0].rules->to->at, Position(1, 0));
  EXPECT_NO_THROW(validate(nodes));
  EXPECT_TRUE(fails_with([] { table("x,y,to_x\n1,2,3\n", {"to_x"}); }, "go together"));
}

TEST_F(RuleInput, Ranks) {
  const auto ranks = [](std::string_view text) {
    std::vector<double> found;
    for (const Target& it : table(text, {"rank"}).targets)
      found.push_back(it.rules->rank.value_or(0));
    return found;
  };
  EXPECT_EQ(ranks("location;rank\na;10\nb;-2,5\nc;\n"), (std::vector<double>{10, -2.5, 0}));
  EXPECT_EQ(ranks("location,rank\na,B\nb,a10\nc,A2\nd,b\n"), (std::vector<double>{3, 2, 1, 3}));
  EXPECT_TRUE(warns(table("location,rank\na,1\nb,1O\n", {"rank"}), "line 3: the rank \"1O\""));
}

TEST_F(RuleInput, After) {
  const Job job = table("location,after\n\"a,b\",\nc,\"a,b\"\nd,c; 0\ne,\"c, d\"\n", {"after"});
  EXPECT_EQ(job.targets[1].rules->after, References{"a,b"});
  EXPECT_EQ(job.targets[2].rules->after, (References{"c", 0}));
  EXPECT_EQ(job.targets[3].rules->after, (References{"c", "d"}));
  EXPECT_TRUE(is_invalid(table("location,after\n7,\n8,0\n", {"after"}),
                         "t.csv: line 3: after: no target is named \"0\""));
}

TEST_F(RuleInput, EachGroupHasItsOwnIndicesDateAndNeedOfACapacity) {
  const Job blank{.capacity = 1, .group_by = "day"};
  const Job job = table(
      "location,day,after,latest,to\na,1,,2026-03-02 08:00,z\nb,2,,,\nc,2,1,2026-03-03 08:00,\n",
      {"after", "latest", "to"}, blank);
  EXPECT_TRUE(is_invalid(job, "t.csv: line 4: the job has several dates"));
  const Groups groups = split_groups(job);
  for (const Job& group : groups.jobs) EXPECT_NO_THROW(validate(group));
  EXPECT_EQ(groups.jobs[1].targets[1].rules->after, References{0});
  for (const std::string other : {"0", "a", "9"}) {
    const Job across = table("location,day,after\na,1,\nb,2," + other, {"after"}, blank);
    EXPECT_TRUE(
        fails_with([&] { split_groups(across); }, "line 3: after: its group, \"2\", has no"));
  }
}

TEST_F(RuleInput, AWindowPassesMidnightOnlyAtNight) {
  Job job = table("location,earliest,latest\na,23:00,01:00\n", {"earliest", "latest"});
  EXPECT_TRUE(is_invalid(job, "t.csv: line 2: the window ends before it begins"));
  job.shift = parse_shift("22:00-06:00").shift;
  EXPECT_NO_THROW(validate(job));
  EXPECT_TRUE(warns(table("location,due\na,9:00\nb,930\n", {"due"}), "line 3: a time is a plain"));
}

TEST_F(RuleInput, Refusals) {
  struct Case {
    std::string job, target, words;
  };
  const std::string depot = R"("depots": [[0, 0]],)";
  for (const auto& [job, target, words] : std::vector<Case>{
           {"", R"("earliest": 9, "latest": 3)", "earliest is 9 s, and latest is 3 s"},
           {"", R"("to": {"at": [1, 1], "earliest": 9, "latest": 3})", "the delivery's window"},
           {depot, R"("release": 9, "due": 3)", "the trip ends before"},
           {"", R"("order": "A")", "\"order\" needs a depot"},
           {depot, R"("due": 3, "to": [1, 1])", R"(both "due" and "to")"},
           {depot, R"("order": "A", "prize": 1)", R"(both "order" and "prize")"},
           {R"("objective": "finish",)", R"("prize": 1)", "combined with `objective=finish`"},
           {R"("objective": "prize",)", R"("rank": 1)", "needs prizes"},
           {R"("capacity": 1,)", R"("rank": 1)", "a capacity needs a depot"},
           {R"("shift": [9, 3],)", R"("rank": 1)", "it ends at 3 s, before"},
           {R"("shift": ["2026-03-02 6:00", null],)", R"("latest": "2026-03-03 7:00")", "dates"},
           {"", R"("after": [1])", "there is no target 1"},
           {"", R"("after": [0])", "cycle: target 0 after target 0"},
       }) {
    EXPECT_TRUE(is_invalid(job_of(std::string("{")
                                      .append(job)
                                      .append(R"("targets": [{"at": [0, 0], )")
                                      .append(target)
                                      .append("}]}")),
                           words))
        << words;
  }
  EXPECT_TRUE(is_invalid(table("location,after\na,b\nb,c\nc,b\n", {"after"}),
                         R"(t.csv: line 3: there is a cycle: "b" after "c" after "b")"));
  EXPECT_TRUE(fails_with([] { table("location,prize\na,-1\n", {"prize"}); },
                         "t.csv: line 2: the prize is -1"));
}

TEST_F(RuleInput, ASequentialOrderingProblem) {
  const std::string head =
      "TYPE: SOP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
      "EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n";
  for (const char* size : {"4\n", ""}) {
    const Job job = read("a.sop", head + size + "0 1 5 1000000\n-1 0 -1 7\n-1 6 0 1\n-1 -1 -1 0\n");
    EXPECT_EQ(job.end.place, place_at(3, 0));
    ASSERT_EQ(job.targets.size(), 2U);
    EXPECT_EQ(job.targets[0].rules->after, References{1});
    EXPECT_FALSE(job.targets[1].rules.is_set());
    EXPECT_EQ(job.matrix->entries,
              (std::vector<double>{0, 1, 5, 7, 7, 0, 7, 7, 7, 6, 0, 1, 7, 7, 7, 0}));
  }
  EXPECT_TRUE(refuses("a.sop", "TYPE: SOP\n", "the EDGE_WEIGHT_SECTION is missing"));
}

TEST_F(RuleInput, AFleetWithWindows) {
  const std::string head =
      "VEHICLES: 3\nDIMENSION: 2\nCAPACITY: 9\nSERVICE_TIME: 10\nEDGE_WEIGHT_TYPE: EUC_2D\n"
      "NODE_COORD_SECTION\n1 0 0\n2 3 4\nDEMAND_SECTION\n1 0\n2 1\n";
  const Job job = read("a.vrp", head +
                                    "TIME_WINDOW_SECTION\n2 5 6\n1 2 99\nPRIZE_SECTION\n1 0\n2 8\n"
                                    "SERVICE_TIME_SECTION\n1 0\n2 4\n");
  EXPECT_EQ(job.agents.size(), 3U);
  EXPECT_EQ(job.shift->from, 2);
  EXPECT_EQ(job.shift->to, 99);
  EXPECT_EQ(job.service, 10);
  const TargetRules& rules = *job.targets.at(0).rules;
  EXPECT_EQ((std::vector{rules.earliest, rules.latest, rules.prize, rules.service}),
            (std::vector<std::optional<double>>{5, 6, 8, 4}));
  EXPECT_TRUE(warns(read("a.vrp", head), "VEHICLES is ignored"));
  EXPECT_TRUE(refuses("a.vrp", head + "TIME_WINDOW_SECTION\n1 9 3\n", "line 13: the window of"));
  EXPECT_TRUE(refuses("a.vrp", "TYPE: VRPTW\n" + head, "the TIME_WINDOW_SECTION is missing"));
}

}  // namespace
}  // namespace gridtour::io
