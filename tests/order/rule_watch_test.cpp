// The summaries that a search keeps, against following each route from its start.
#include <gtest/gtest.h>

#include <vector>

#include "compile/context.hpp"
#include "order/vrp/model/rule_model.hpp"
#include "order/vrp/search/routes.hpp"
#include "planner/ruled_jobs.hpp"
#include "problem/rule_labels.hpp"

namespace gridtour::rule_watch {
namespace {

/// Edits routes at random, with no regard for the rules.
class Editor {
 public:
  Editor(const Problem& problem, CostMatrix matrix, Random& random)
      : problem_(problem),
        matrix_(std::move(matrix)),
        random_(random),
        routes_(problem, Itineraries(problem.agents().size()), matrix_, terms_) {}

  void step() {
    for (int edits = 1 + random_.below(4); edits > 0; --edits) {
      edit();
      // Summaries are made when asked for, so an edit must also be safe after another.
      if (random_.below(2) == 0) expect_agreement();
    }
    random_.below(3) == 0 ? routes_.undo() : routes_.commit();
    if (random_.below(20) == 0) routes_.save();
    if (random_.below(40) == 0) routes_.restore();
    expect_agreement();
  }

  int broken = 0;
  int kept = 0;

 private:
  /// Any stop but a tail.
  int any_left() {
    std::vector<int> stops;
    const int agent = random_.below(routes_.agents());
    for (int at = routes_.head(routes_.route(agent).first_trip); at != kNone;
         at = routes_.next_in_route(at)) {
      if (at != routes_.tail(routes_.stop(at).trip)) stops.push_back(at);
    }
    return random_.pick(stops);
  }

  void edit() {
    const int left = any_left();
    const int trip = routes_.stop(left).trip;
    const int task = random_.below(routes_.tasks());
    if (problem_.depots().empty() || random_.below(3) > 0) {
      routes_.is_placed(task) ? move_out(task) : insert(task, left);
    } else if (routes_.trip(trip).next == kNone || random_.below(3) == 0) {
      if (routes_.can_open_trip()) routes_.open_trip(trip, random_.pick(problem_.depots()));
    } else if (routes_.trip(trip).size == 0) {
      routes_.close_trip(trip);
    } else {
      routes_.move_depot(trip, random_.pick(problem_.depots()));
    }
  }

  void move_out(int task) {
    std::vector<int> run;
    const int count = routes_.is_task(routes_.stop(task).next) ? 1 + random_.below(2) : 1;
    routes_.remove(routes_.stop(task).previous, count, run);
    if (random_.below(2) == 0) routes_.insert_run(run, any_left());
  }

  /// What the watches foretell of the splice must come true.
  void insert(int task, int left) {
    const int node = problem_.places(task).front();
    const int agent = routes_.agent_at(left);
    const LinkedStop from = routes_.stop(left);
    const Cost before = routes_.distance(from.node, node);
    const Cost after = routes_.distance(node, routes_.stop(from.next).node);
    const Event event = problem_.event(task, before);
    const Judgement was = follow(agent);
    const Cost foretold = routes_.model().penalty_of(
        {left, {&event, 1}, after, from.next, before + after - from.after});
    routes_.insert(task, node, left, before, after);
    const Judgement now = follow(agent);
    if (now.excess == kNever) {
      EXPECT_EQ(foretold, kUnreachable);
    } else {
      EXPECT_NEAR(static_cast<double>(foretold), std::max(0.0, now.excess - was.excess), noise());
    }
  }

  Judgement follow(int number) {
    const CompiledAgent& agent = problem_.agents()[number];
    const Itinerary visits = routes_.itineraries()[number];
    const RuleLabels labels(problem_.rules());
    RuleLabels::Label label = labels.begin(agent.number);
    int here = agent.start;
    for (const auto [task, node] : visits) {
      const Cost leg = routes_.distance(std::exchange(here, node), node);
      labels.extend(
          agent.number, label.data(),
          task == kNone ? Event{Event::Kind::reach_depot, kNone, leg} : problem_.event(task, leg));
    }
    const int end = agent.loops && !visits.empty() ? visits.front().node : agent.end;
    return labels.extend(agent.number, label.data(),
                         {Event::Kind::end, kNone, routes_.distance(here, end)});
  }

  [[nodiscard]] double noise() const { return 2 + 1e-9 * static_cast<double>(routes_.total()); }

  void expect_agreement() {
    routes_.model().penalty();
    for (int agent = 0; agent < routes_.agents(); ++agent) {
      const Judgement expected = follow(agent);
      const Judgement& watched = routes_.model().verdict(agent);
      EXPECT_NEAR(watched.finish, expected.finish, noise());
      if (watched.excess != expected.excess) {
        EXPECT_NEAR(watched.excess, expected.excess, noise());
      }
      ++(expected.excess > 0 ? broken : kept);
    }
  }

  const Problem& problem_;
  CostMatrix matrix_;
  Random& random_;
  vrp::PenaltyTerms terms_{.is_allowed = true};
  vrp::Routes<CostMatrix, vrp::RuleModel> routes_;
};

TEST(RuleWatch, AgreesWithLabelsAfterEditsAndUndos) {
  int broken = 0;
  int kept = 0;
  for (int seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    oracle::SmallJob small =
        seed % 2 == 0 ? oracle::empty_job_on_points(random) : oracle::empty_job_on_a_matrix(random);
    oracle::RuledWork(small, random).add(4 + random.below(8));
    CompiledJob compiled = Compiler(small.job).compile(0);
    const Context context(small.job, compiled);
    const Problem& whole = context.problem();
    // Rules are judged one at a time, since one that is broken beyond measure would hide the rest.
    for (const auto& rule : whole.rules()) {
      ProblemDraft draft = Compiler(small.job).compile(0).draft;
      if (draft.tasks() == 0) continue;
      const Problem problem(std::move(draft), whole.travel(), {rule});
      Editor editor(problem, context.travel().matrix({}).value_or(CostMatrix(0)), random);
      for (int step = 0; step < 40 && !HasFailure(); ++step) editor.step();
      broken += editor.broken;
      kept += editor.kept;
    }
  }
  EXPECT_GT(broken, 2000);
  EXPECT_GT(kept, 2000);
}

}  // namespace
}  // namespace gridtour::rule_watch
