#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

using JobFiles = FileTest;

TEST_F(JobFiles, EveryKey) {
  const Job job = read("j.json", R"({"version": 1, "moves": "diagonal-only", "cut_corners": true,
    "metric": "chebyshev", "start": [1, 2, 3], "end": "start", "depots": [[0, 1], "Dock"],
    "capacity": 2.5, "agents": [{"end": [4, 5]}, {"start": "A1", "capacity": 1}],
    "objective": "longest", "beside": true, "clearance": 0.2, "snap": 0.3, "unknown": "floor",
    "cell_size": 1.5, "speed": 2, "allow_unserved": true, "strategy": "exact", "time_limit": 4,
    "seed": 18446744073709551615, "threads": 3, "group_by": "order", "compare": true,
    "path": "corners",
    "targets": [[1, 0], "B7", {"any_of": [[2, 0], [3, 0]], "name": "n", "load": 0.25}]})");
  EXPECT_EQ(job.moves, Moves::diagonal_only);
  EXPECT_TRUE(job.cut_corners && job.beside && job.allow_unserved);
  EXPECT_EQ(job.metric, Metric::chebyshev);
  EXPECT_EQ(job.start, Place(Position(1, 2, {3})));
  EXPECT_EQ(job.end.kind, End::Kind::start);
  EXPECT_EQ(job.depots, (std::vector<Place>{place_at(0, 1), "Dock"}));
  EXPECT_EQ(std::tie(job.capacity, job.clearance, job.snap, job.cell_size, job.speed),
            std::tuple(2.5, 0.2, 0.3, 1.5, 2));
  ASSERT_EQ(job.agents.size(), 2U);
  EXPECT_EQ(job.agents[0].end->place, place_at(4, 5));
  EXPECT_FALSE(job.agents[0].start || job.agents[1].end);
  EXPECT_EQ(job.agents[1].capacity, 1);
  EXPECT_EQ(std::tie(job.objective, job.unknown, job.group_by),
            std::tuple(Objective::longest, Unknown::floor, "order"));
  const Options& search = job.options;
  EXPECT_EQ(std::tie(search.strategy, search.time_limit, search.threads, search.compare),
            std::tuple(Strategy::exact, 4, 3, true));
  EXPECT_EQ(search.seed, UINT64_MAX);
  EXPECT_EQ(search.path, PathDetail::corners);
  ASSERT_EQ(job.targets.size(), 3U);
  EXPECT_EQ(job.targets[1].location, "B7");
  EXPECT_EQ(job.targets[2].any_of, (std::vector<Position>{{2, 0}, {3, 0}}));
  EXPECT_EQ(job.targets[2].load, 0.25);
}

TEST_F(JobFiles, KeysReplaceTheMapsLettersInAnyOrder) {
  const Job job = read("j.json", R"({"targets": [], "start": [1, 0], "map": {"rows": ["S.*E"]}})");
  EXPECT_EQ(job.start, place_at(1, 0));
  EXPECT_EQ(job.end.place, place_at(3, 0));
  EXPECT_TRUE(job.targets.empty());
}

TEST_F(JobFiles, CostsAndOtherFiles) {
  const Job terrain = read("j.json", R"({"map": {"costs": [[1, 2.5], [null, 3]]}})");
  EXPECT_EQ(drawing_of(terrain), "../#.");
  EXPECT_EQ(terrain.map->cost({1, 0}), 2.5);
  write("m.txt", "S#");
  write("t.csv", "x,y\n3,4\n");
  const Job job =
      read("j.json", R"({"map": "m.txt", "targets": "t.csv"})", {.format = Format::job});
  EXPECT_EQ(drawing_of(job), ".#");
  EXPECT_EQ(positions_of(job), (std::vector<Position>{{3, 4}}));
}

TEST_F(JobFiles, KeysApplyToAnExistingJob) {
  Job job = read("m.txt", "S*");
  apply_job_keys(R"({"agents": 3, "start": null})", job);
  EXPECT_EQ(job.agents.size(), 3U);
  EXPECT_EQ(job.start, place_at(0, 0));
  EXPECT_EQ(job.targets.size(), 1U);
}

TEST_F(JobFiles, FaultsNameTheirKey) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "the file is empty"},
           {"[]", "expected an object"},
           {"{\n\"beside\": tru}", "line 2: not valid JSON"},
           {R"({"speed": 1e999})", "line 1: not valid JSON: number overflow"},
           {R"({"tragets": []})", R"(unknown key "tragets"; the nearest known one is "targets")"},
           {R"({"targets": [], "targets": []})", "targets: the key is given twice"},
           {R"({"targets": [[0, 0], [1]]})", "targets[1]: expected a position"},
           {R"({"targets": [[0, 2e12]]})", "targets[0][1]: the coordinate"},
           {R"({"targets": [{"at": [0, 0], "lode": 1}]})", "targets[0]: unknown key"},
           {R"({"targets": [{"name": "a"}]})", "targets[0]: a target needs"},
           {R"({"targets": [{"any_of": []}]})", "targets[0].any_of: the list is empty"},
           {R"({"targets": [{"at": [0, 0], "load": 1e-7}]})", "targets[0].load: the load 1e-07"},
           {R"({"capacity": -1})", "capacity: the capacity is -1"},
           {R"({"agents": 0})", "agents: 0 is not a whole number from 1"},
           {R"({"agents": 1e12})", "agents: 1000000000000 is not"},
           {R"({"moves": "six"})", "moves: \"six\" is not one of: four, eight"},
           {R"({"beside": "yes"})", "beside: expected true or false"},
           {R"({"version": 2})", "version: only"},
           {R"({"map": {"rows": ["..", "."]}})", "map.rows[1]: the row has 1 cells"},
           {R"({"map": {"costs": [[1, 0]]}})", "map.costs[0][1]: the cost 0"},
           {R"({"map": {"costs": [[1], [1, 1]]}})", "map.costs[1]: the row has 2 cells"},
           {R"({"map": "j.json"})", "map: " + (folder() / "j.json").string() + " is a job file"},
           {R"({"map": "lost.map"})", "map: " + (folder() / "lost.map").string() + ": cannot"},
           {R"({"targets": )" + std::string(100'000, '['), "targets: nested deeper"},
       }) {
    EXPECT_TRUE(refuses("j.json", text, words)) << text.substr(0, 80);
  }
}

TEST(Spellings, PlacesAndEnds) {
  EXPECT_EQ(parse_place(" (-1.5, +2) "), place_at(-1.5, 2));
  EXPECT_EQ(parse_place("1,2,3"), Place(Position(1, 2, {3})));
  EXPECT_EQ(parse_place("101"), Place("101"));
  EXPECT_EQ(parse_place("A,1"), Place("A,1"));
  EXPECT_THROW(parse_place("nan,1"), InputError);
  EXPECT_THROW(parse_place("1e999,1"), InputError);
  EXPECT_THROW(parse_place(""), InputError);
  EXPECT_EQ(parse_end("Anywhere").kind, End::Kind::anywhere);
  EXPECT_EQ(parse_end("start").kind, End::Kind::start);
  EXPECT_EQ(parse_end("START").place, Place("START"));
}

TEST(Spellings, Choices) {
  EXPECT_EQ(from_name<Puzzle>("Eighty_Six"), Puzzle::eighty_six);
  EXPECT_EQ(from_name<Format>("tiles"), Format::tiles);
  EXPECT_EQ(name_of(Strategy::automatic), "auto");
  EXPECT_EQ(name_of(Reason::too_heavy), "too heavy");
  EXPECT_THROW(from_name<Moves>(""), InputError);
}

}  // namespace
}  // namespace gridtour::io
