// Every public name of gridtour 0.1.0. Never edit this file. Run it in a copy of files/.
//
// Each struct is filled by position and by name, so a member that is moved, renamed or put between
// two others breaks the build or an expectation.
#include <gridtour/check.hpp>
#include <gridtour/error.hpp>
#include <gridtour/gridtour.hpp>
#include <gridtour/job.hpp>
#include <gridtour/limits.hpp>
#include <gridtour/map.hpp>
#include <gridtour/plan.hpp>
#include <gridtour/read.hpp>
#include <gridtour/solve.hpp>
#include <gridtour/write.hpp>

#include <initializer_list>
#include <iostream>
#include <sstream>
#include <type_traits>

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

namespace {

namespace gt = gridtour;
using Names = std::vector<std::string>;

int failures = 0;

void expect(bool holds, const char* text, int line) {
  if (holds) return;
  ++failures;
  std::cerr << "line " << line << ": " << text << '\n';
}

template <class Call>
bool is_refused(Call call) {
  try {
    call();
  } catch (const gt::InputError&) {
    return true;
  }
  return false;
}

static_assert(std::is_base_of_v<std::runtime_error, gt::InputError>);

// A limit may rise.
namespace limits = gt::limits;
static_assert(limits::kMapSide >= 1'000'000 && limits::kMapCells >= 100'000'000);
static_assert(limits::kTargets >= 10'000'000 && limits::kAgents >= 10'000);
static_assert(limits::kDepots >= 10'000 && limits::kDimensions >= 64);
static_assert(limits::kMatrixNodes >= 20'000 && limits::kPathCells >= 200'000'000);
static_assert(limits::kThreads >= 1024 && limits::kFileBytes >= 4'000'000'000);
static_assert(limits::kYamlBytes >= 100'000 && limits::kTitleRows >= 100);
static_assert(limits::kCarriedCells >= 50'000'000 && limits::kJsonDepth >= 32);
static_assert(limits::kJsonValues >= 1'000'000 && limits::kCoordinate >= 1e12);
static_assert(limits::kLoad >= 1e9 && limits::kLeastCellCost <= 1e-6 && limits::kCellCost >= 1e9);

template <class Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> values) {
  int next = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != next++) return false;
  }
  return true;
}

static_assert(count_from_zero({gt::Ground::floor, gt::Ground::wall, gt::Ground::unknown}));
static_assert(count_from_zero({gt::End::Kind::anywhere, gt::End::Kind::start,
                               gt::End::Kind::place}));

template <class Enum>
bool are_named(std::initializer_list<Enum> values, const Names& names) {
  Names found;
  for (const Enum value : values) {
    found.emplace_back(gt::name_of(value));
    if (gt::from_name<Enum>(found.back()) != value) return false;
  }
  return count_from_zero(values) && found == names;
}

void enumerations() {
  using namespace gridtour;
  EXPECT(are_named({Moves::four, Moves::eight, Moves::king, Moves::diagonal_only, Moves::knight},
                   {"four", "eight", "king", "diagonal-only", "knight"}));
  EXPECT(are_named({Metric::euclidean, Metric::manhattan, Metric::chebyshev,
                    Metric::rounded_euclidean, Metric::rounded_manhattan, Metric::rounded_chebyshev,
                    Metric::ceiled_euclidean, Metric::pseudo_euclidean, Metric::geographic},
                   {"euclidean", "manhattan", "chebyshev", "rounded-euclidean", "rounded-manhattan",
                    "rounded-chebyshev", "ceiled-euclidean", "pseudo-euclidean", "geographic"}));
  EXPECT(are_named({Objective::total, Objective::longest}, {"total", "longest"}));
  EXPECT(are_named({Unknown::wall, Unknown::floor}, {"wall", "floor"}));
  EXPECT(are_named({Strategy::automatic, Strategy::exact, Strategy::nearest, Strategy::given},
                   {"auto", "exact", "nearest", "given"}));
  EXPECT(are_named({PathDetail::cells, PathDetail::corners, PathDetail::none},
                   {"cells", "corners", "none"}));
  EXPECT(are_named({Format::text, Format::job, Format::movingai, Format::tsplib, Format::layout,
                    Format::ros, Format::image, Format::tiles},
                   {"text", "job", "movingai", "tsplib", "layout", "ros", "image", "tiles"}));
  EXPECT(are_named({Puzzle::battlefield, Puzzle::eighty_six, Puzzle::squirrel},
                   {"battlefield", "eighty-six", "squirrel"}));
  EXPECT(are_named({Status::optimal, Status::feasible, Status::infeasible},
                   {"optimal", "feasible", "infeasible"}));
  EXPECT(are_named({StopKind::start, StopKind::target, StopKind::depot, StopKind::end},
                   {"start", "target", "depot", "end"}));
  EXPECT(are_named({Reason::outside_the_map, Reason::on_a_wall, Reason::cut_off,
                    Reason::unknown_name, Reason::too_heavy},
                   {"outside the map", "on a wall", "cut off", "unknown name", "too heavy"}));
  EXPECT(is_refused([] { from_name<Moves>("queen"); }));
}

void maps() {
  // Only these two are pairs by nature, and so never grow.
  const auto [column, row] = gt::Cell{1, 2};
  EXPECT(gt::Cell{.x = column, .y = row} == gt::Cell{1, 2});
  const auto [x, y] = gt::Point{0.5, 1.5};
  EXPECT(gt::Point{.x = x, .y = y} == gt::Point{0.5, 1.5});

  const std::vector ground{gt::Ground::floor, gt::Ground::wall, gt::Ground::unknown};
  for (const gt::MapData& data :
       {gt::MapData{3,
                    1,
                    ground,
                    {2, 1, 1},
                    gt::Moves::king,
                    gt::Frame{{-1, 4}, 0.5},
                    {gt::Bin{"A1", {{1, 0}}, {{0, 0}}}}},
        gt::MapData{.width = 3,
        .height = 1,
        .ground = ground,
        .costs = {2, 1, 1},
        .default_moves = gt::Moves::king,
        .frame = gt::Frame{.origin = {-1, 4}, .resolution = 0.5},
        .bins = {{.name = "A1", .cells = {{1, 0}}, .stands = {{0, 0}}}}}}) {
    const gt::Map map(data);
    EXPECT(map.width() == 3 && map.height() == 1 && map.resolution() == 0.5);
    EXPECT(map.data().ground == ground && map.data().default_moves == gt::Moves::king);
    EXPECT(map.contains({2, 0}) && !map.contains({3, 0}) && map.index_of({2, 0}) == 2);
    EXPECT(map.is_floor({0, 0}) && !map.is_floor({1, 0}) && map.cost({0, 0}) == 2);
    EXPECT(map.centre_of({0, 0}) == gt::Point{-0.75, 4.25});
    EXPECT(map.cell_at({0.25, 4.25}) == gt::Cell{2, 0} && !map.cell_at({9, 9}));
    const gt::Bin* const bin = map.find_bin(" a1 ");
    EXPECT(bin && bin->cells.at(0) == gt::Cell{1, 0} && bin->stands.at(0) == gt::Cell{0, 0});
    const gt::MapCache& cache = map.cache();
    EXPECT(&cache == &gt::Map(map).cache());
    EXPECT(gt::walkable_map({.map = map, .unknown = gt::Unknown::floor}).is_floor({2, 0}));
  }
  EXPECT(!gt::Map::from_walls(2, 1, {0, 1}).is_floor({1, 0}));
  EXPECT(gt::Map::from_costs(2, 1, {1, 2.5}).cost({1, 0}) == 2.5);
  EXPECT(is_refused([] { gt::Map::require_size(0, 0); }));
}

void parts_of_jobs() {
  const gt::Position point(1, 2, {3});
  EXPECT(point.x == 1 && point.y == 2 && point.more == std::vector<double>{3});
  EXPECT(gt::Position() == gt::Position(0, 0));
  const gt::Place place = point;
  EXPECT(gt::parse_place("1,2,3") == place && std::get<std::string>(gt::parse_place("A1")) == "A1");

  for (const gt::End& end :
       {gt::End{gt::End::Kind::place, place}, gt::End{.kind = gt::End::Kind::place, .place = place},
        gt::End::at(place), gt::parse_end("1,2,3")}) {
    EXPECT(end.kind == gt::End::Kind::place && end.place == place);
  }
  EXPECT(gt::End::anywhere().kind == gt::End::Kind::anywhere);
  EXPECT(gt::End::start().kind == gt::End::Kind::start);
  for (const gt::Target& it :
       {gt::Target{point, {point}, "A1", "bolts", 2},
        gt::Target{.at = point, .any_of = {point}, .location = "A1", .name = "bolts", .load = 2}}) {
    EXPECT(it.at == point && it.any_of.size() == 1 && it.location == "A1" && it.name == "bolts");
    EXPECT(it.load == 2);
  }
  for (const gt::Agent& it : {gt::Agent{place, gt::End::start(), 3},
                              gt::Agent{.start = place, .end = gt::End::start(), .capacity = 3}}) {
    EXPECT(it.start == place && it.end->kind == gt::End::Kind::start && it.capacity == 3);
  }
  for (const gt::Matrix& it :
       {gt::Matrix{2, {0, 5, 5, 0}}, gt::Matrix{.size = 2, .entries = {0, 5, 5, 0}}}) {
    const gt::Job job{.matrix = std::make_shared<const gt::Matrix>(it),
                      .start = gt::Position(0, 0),
                      .targets = {{.at = {1, 0}}}};
    EXPECT(gt::solve(job).cost == 5);
  }
  for (const gt::Column& it :
       {gt::Column{"order", {"7"}}, gt::Column{.header = "order", .values = {"7"}}}) {
    EXPECT(it.header == "order" && it.values == Names{"7"});
  }
  for (const gt::Progress& it :
       {gt::Progress{1, 2, 3, 4, 5},
        gt::Progress{.seconds = 1, .cost = 2, .lower_bound = 3, .jobs_done = 4, .jobs = 5}}) {
    EXPECT(it.seconds == 1 && it.cost == 2 && it.lower_bound == 3);
    EXPECT(it.jobs_done == 4 && it.jobs == 5);
  }
}

void options() {
  const std::atomic<bool> stop = false;
  const auto listen = [](const gt::Progress& /*progress*/) {};
  for (const gt::Options& it :
       {gt::Options{gt::Strategy::exact, 60, 7, 2, true, gt::PathDetail::none, listen, &stop, true},
        gt::Options{.strategy = gt::Strategy::exact,
        .time_limit = 60,
        .seed = 7,
        .threads = 2,
        .compare = true,
        .path = gt::PathDetail::none,
        .on_progress = listen,
        .stop = &stop,
        .costs_only = true}}) {
    EXPECT(it.strategy == gt::Strategy::exact && it.time_limit == 60 && it.seed == 7U);
    EXPECT(it.threads == 2 && it.compare == true && it.path == gt::PathDetail::none);
    EXPECT(it.on_progress && it.stop == &stop && it.costs_only);
    const gt::Plan plan = gt::solve(gt::read_job("floor.txt"), it);
    EXPECT(plan.cost == 7 && plan.routes.at(0).stops.empty());
  }
}

void jobs() {
  const gt::Map map = gt::Map::from_walls(4, 1, {0, 0, 0, 0});
  const gt::Position start(0, 0);
  const gt::Position depot(3, 0);
  for (const gt::Job& it : {gt::Job{map,
                                    nullptr,
                                    gt::Moves::king,
                                    true,
                                    gt::Metric::euclidean,
                                    start,
                                    gt::End::start(),
                                    {gt::Target{{1, 0}}},
                                    {depot},
                                    5,
                                    {gt::Agent{}, gt::Agent{}},
                                    gt::Objective::longest,
                                    true,
                                    0.25,
                                    0.5,
                                    gt::Unknown::floor,
                                    2,
                                    4,
                                    true,
                                    gt::Options{gt::Strategy::exact},
                                    "order",
                                    {gt::Column{"order", {"7"}}},
                                    "source",
                                    {"file"},
                                    {"warning"}},
                            gt::Job{.map = map,
                            .matrix = nullptr,
                            .moves = gt::Moves::king,
                            .cut_corners = true,
                            .metric = gt::Metric::euclidean,
                            .start = start,
                            .end = gt::End::start(),
                            .targets = {{.at = {1, 0}}},
                            .depots = {depot},
                            .capacity = 5,
                            .agents = {gt::Agent{}, gt::Agent{}},
                            .objective = gt::Objective::longest,
                            .beside = true,
                            .clearance = 0.25,
                            .snap = 0.5,
                            .unknown = gt::Unknown::floor,
                            .cell_size = 2,
                            .speed = 4,
                            .allow_unserved = true,
                            .options = {.strategy = gt::Strategy::exact},
                            .group_by = "order",
                            .columns = {gt::Column{"order", {"7"}}},
                            .source = "source",
                            .files = {"file"},
                            .warnings = {"warning"}}}) {
    EXPECT(it.moves == gt::Moves::king && it.cut_corners && it.capacity == 5 && it.beside);
    EXPECT(it.clearance == 0.25 && it.snap == 0.5 && it.speed == 4 && it.allow_unserved);
    EXPECT(it.source == "source" && it.files == Names{"file"} && it.warnings == Names{"warning"});
    EXPECT(is_refused([&] { gt::solve(it); }));
    const gt::Groups split = gt::split_groups(it);
    for (const gt::Groups& groups : {gt::Groups{split.names, split.jobs},
                                     gt::Groups{.names = split.names, .jobs = split.jobs}}) {
      const std::vector<gt::Plan> plans = gt::solve_groups(groups, {.threads = 1});
      EXPECT(plans.at(0).group == "7" && plans[0].cost == 12 && plans[0].routes.size() == 2);
      const std::vector<gt::Verdict> verdicts = gt::check_groups(groups, plans);
      EXPECT(verdicts.at(0).valid && verdicts[0].group == "7");
    }
    EXPECT(gt::solve_groups(split).size() == 1);
  }
  const gt::Job plain;
  EXPECT(plain.agents.size() == 1 && plain.end.kind == gt::End::Kind::anywhere);
  EXPECT(plain.metric == gt::Metric::euclidean && plain.objective == gt::Objective::total);
  EXPECT(plain.unknown == gt::Unknown::wall && gt::Target{}.load == 1);
}

void parts_of_plans() {
  const gt::Position at(1, 2);
  for (const gt::Stop& it :
       {gt::Stop{gt::StopKind::depot, 3, 4, at, "dock", 5, 6}, gt::Stop{.kind = gt::StopKind::depot,
                                                               .target = 3,
                                                               .step = 4,
                                                               .at = at,
                                                               .name = "dock",
                                                               .cost_so_far = 5,
                                                               .load = 6}}) {
    EXPECT(it.kind == gt::StopKind::depot && it.target == 3 && it.step == 4 && it.at == at);
    EXPECT(it.name == "dock" && it.cost_so_far == 5 && it.load == 6);
  }
  for (const gt::Route& it : {gt::Route{1, {gt::Stop{}}, {{2, 3}}},
                              gt::Route{.cost = 1, .stops = {gt::Stop{}}, .path = {{2, 3}}}}) {
    EXPECT(it.cost == 1 && it.stops.size() == 1 && it.path.at(0) == gt::Point{2, 3});
  }
  for (const gt::Unserved& it :
       {gt::Unserved{1, "anvil", gt::Reason::too_heavy, "hint"},
        gt::Unserved{
            .target = 1, .name = "anvil", .reason = gt::Reason::too_heavy, .hint = "hint"}}) {
    EXPECT(it.target == 1 && it.name == "anvil" && it.reason == gt::Reason::too_heavy);
    EXPECT(it.hint == "hint");
  }
  for (const gt::Plan& it : {gt::Plan{gt::Status::feasible,
                                      2,
                                      1,
                                      {gt::Route{}},
                                      {gt::Unserved{}},
                                      gt::Baselines{4, 3},
                                      "7",
                                      5,
                                      true,
                                      {"warning"}},
                             gt::Plan{.status = gt::Status::feasible,
                             .cost = 2,
                             .lower_bound = 1,
                             .routes = {gt::Route{}},
                             .unserved = {gt::Unserved{}},
                             .baselines = gt::Baselines{.given = 4, .nearest = 3},
                             .group = "7",
                             .speed = 5,
                             .carries = true,
                             .warnings = {"warning"}}}) {
    EXPECT(it.status == gt::Status::feasible && it.cost == 2 && it.lower_bound == 1);
    EXPECT(it.routes.size() == 1 && it.unserved.size() == 1 && it.group == "7" && it.speed == 5);
    EXPECT(it.baselines->given == 4 && it.baselines->nearest == 3);
    EXPECT(it.carries && it.warnings == Names{"warning"});
  }
  for (const gt::Outcome& it :
       {gt::Outcome{gt::Plan{}, "error"}, gt::Outcome{.plan = gt::Plan{}, .error = "error"}}) {
    EXPECT(it.plan && it.error == "error");
  }
  for (const gt::Verdict& it :
       {gt::Verdict{true, 2, "fault", "7"},
        gt::Verdict{.valid = true, .cost = 2, .fault = "fault", .group = "7"}}) {
    EXPECT(it.valid && it.cost == 2 && it.fault == "fault" && it.group == "7");
  }
}

void reading() {
  for (const gt::ReadOptions& it :
       {gt::ReadOptions{gt::Format::tiles, {1, 7}, {{"name", "name"}}, "windows-1252"},
        gt::ReadOptions{.format = gt::Format::tiles,
        .walls = {1, 7},
        .columns = {{"name", "name"}},
        .encoding = "windows-1252"}}) {
    gt::Job job = gt::read_job("level.csv", it);
    EXPECT(!job.map->is_floor({1, 1}));
    gt::read_targets("western.csv", job, it);
    EXPECT(job.targets.at(0).name == "Café");
    gt::apply_targets("name,x,y\nbolts,2,0\n", "table", job, it);
    EXPECT(job.targets.at(0).name == "bolts");
  }
  gt::Job job;
  gt::read_targets("points.csv", job);
  EXPECT(gt::solve(job).cost == 7);
  gt::apply_job_keys(R"({"map": "../floor.txt"})", job, "jobs", {});
  gt::apply_job_keys(R"({"end": "start"})", job);
  gt::apply_targets("x,y\n0,2\n", "table", job);
  EXPECT(gt::solve(job).cost == 4);
  EXPECT(is_refused([] { gt::read_job("absent.txt"); }));

  for (const std::string name :
       {"corridor", "fleet", "points", "robot", "unserved", "infeasible"}) {
    const gt::Job stored_job = gt::read_job("jobs/" + name + ".json");
    const gt::Plan stored = gt::read_plans("plans/" + name + ".json").at(0);
    const gt::Plan plan = gt::solve(stored_job);
    EXPECT(gt::check(stored_job, stored).valid);
    EXPECT(plan.status == stored.status && plan.cost == stored.cost);
  }
  const gt::Job orchard = gt::read_puzzle(gt::Puzzle::squirrel, "squirrel.txt");
  EXPECT(gt::puzzle_answer(gt::Puzzle::squirrel, gt::solve(orchard)) == "12\n");
}

void solving() {
  const std::vector<gt::Job> jobs{gt::read_job("floor.txt"), gt::Job{.speed = -1}};
  for (const auto& outcomes : {gt::solve_many(jobs), gt::solve_many(jobs, {.threads = 2})}) {
    EXPECT(outcomes.at(0).plan->cost == 7 && !outcomes.at(1).plan && !outcomes[1].error.empty());
  }
  const std::vector<gt::Position> positions{{0, 0}, {3, 0}};
  Names warnings;
  EXPECT(gt::distance_matrix(jobs[0], positions).entries == std::vector<double>{0, 5, 5, 0});
  EXPECT(gt::distance_matrix(jobs[0], positions, &warnings).size == 2);
  const gt::Verdict verdict = gt::check(jobs[0], gt::read_plans("plans/corridor.json").at(0));
  EXPECT(!verdict.valid && !verdict.fault.empty());
  EXPECT(!gt::version().empty());
}

void writing() {
  const std::vector jobs{gt::read_job("jobs/corridor.json")};
  const std::vector plans{gt::solve(jobs[0])};
  const std::string json = gt::to_json(plans[0]);
  EXPECT(gt::plans_from(json, "plan").at(0).cost == 8);

  std::ostringstream line, report, stops, picture, replay;
  gt::write_json(line, plans[0]);
  gt::write_report(report, jobs, plans);
  gt::write_stop_list(stops, jobs, plans);
  gt::write_picture(picture, jobs, plans);
  gt::write_replay(replay, jobs, plans);
  EXPECT(line.str() == json + '\n' && !report.str().empty());
  EXPECT(stops.str().starts_with("group,agent,stop,kind,target,name,x,y,load,cost_so_far,seconds"));
  EXPECT(picture.str().find("<svg") != std::string::npos);
  EXPECT(replay.str().find("<html") != std::string::npos);

  gt::require_output_path("one.json");
  EXPECT(is_refused([] { gt::require_output_path("absent/one.json"); }));
  gt::save("one.json", jobs[0], plans[0]);
  gt::save("all.json", jobs, plans);
  EXPECT(gt::read_plans("one.json").at(0).cost == 8 && gt::read_plans("all.json").size() == 1);
}

}  // namespace

int main() {
  enumerations();
  maps();
  parts_of_jobs();
  options();
  jobs();
  parts_of_plans();
  reading();
  solving();
  writing();
  return failures == 0 ? 0 : 1;
}
