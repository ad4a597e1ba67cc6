#include "order/vrp/model/rule_model.hpp"

#include <algorithm>
#include <array>

namespace gridtour::vrp {

RuleModel::RuleModel(const Problem& problem, const RouteLists& routes, const PenaltyTerms& terms)
    : LoadModel(problem, routes, terms), problem_(problem), routes_(routes) {
  for (const auto& rule : problem.rules()) {
    const bool judges_routes = rule->scope() == Rule::Scope::route;
    watches_.push_back(
        {rule.get(), judges_routes, rule->summaries(routes.head(routes.trip_slots())),
         std::vector(judges_routes ? routes.agents() : routes.trip_slots(), Verdict::outdated)});
  }
}

void RuleModel::touch(int trip) {
  const Edit edit{trip, routes_.trip(trip).agent};
  outdate(edit);
  if (std::ranges::find(edits_, edit) == edits_.end()) edits_.push_back(edit);
}

void RuleModel::outdate(Edit edit) {
  for (Watch& watch : watches_) {
    watch.verdicts[watch.judges_routes ? edit.agent : edit.trip] = Verdict::outdated;
  }
}

void RuleModel::commit() {
  LoadModel::commit();
  edits_.clear();
}

void RuleModel::undo() {
  LoadModel::undo();
  for (const Edit edit : edits_) outdate(edit);
  edits_.clear();
}

void RuleModel::restore() {
  LoadModel::restore();
  for (Watch& watch : watches_) std::ranges::fill(watch.verdicts, Verdict::outdated);
}

bool RuleModel::allows(const Insertion& insertion) {
  const LinkedStop& left = routes_.stop(insertion.left);
  const int agent = problem_.agents()[routes_.trip(left.trip).agent].number;
  const Event task{Event::Kind::task, problem_.target(insertion.task), insertion.before};
  const Event arrival{Event::Kind::reach_depot, kNone, insertion.after};
  return std::ranges::all_of(watches_, [&](Watch& watch) {
    keeps(watch, left.trip);
    if (insertion.from_depot == kNone) {
      return watch.summaries->allows(agent, insertion.left, {&task, 1}, insertion.after, left.next);
    }
    // What this does to the trip that follows is left to `penalty`.
    if (!watch.judges_routes) {
      return watch.rule->allows(agent, std::array{departure(left.trip), task, arrival});
    }
    return watch.summaries->allows(agent, insertion.left,
                                   std::array{task, arrival, Event{Event::Kind::leave_depot}},
                                   insertion.from_depot, left.next);
  });
}

bool RuleModel::breaks_rule(int trip) {
  return !std::ranges::all_of(watches_, [&](Watch& watch) { return keeps(watch, trip); });
}

Cost RuleModel::penalty() {
  for (const Edit edit : edits_) {
    if (routes_.trip(edit.trip).agent != kNone && breaks_rule(edit.trip)) return kUnreachable;
  }
  return LoadModel::penalty();
}

bool RuleModel::keeps(Watch& watch, int trip) {
  const int agent = routes_.trip(trip).agent;
  Verdict& verdict = watch.verdicts[watch.judges_routes ? agent : trip];
  if (verdict == Verdict::outdated) {
    events_.clear();
    if (watch.judges_routes) {
      for (int t = routes_.route(agent).first_trip; t != kNone; t = routes_.trip(t).next) {
        list_events(t);
      }
    } else {
      list_events(trip);
    }
    // A loop's lists hold its closing leg at both ends, but it is walked last.
    if (problem_.agents()[agent].loops) events_[1].leg = 0;
    const bool is_kept = watch.summaries->learn(problem_.agents()[agent].number, events_);
    verdict = is_kept ? Verdict::kept : Verdict::broken;
  }
  return verdict == Verdict::kept;
}

void RuleModel::list_events(int trip) {
  events_.push_back(departure(trip));
  int at = routes_.stop(routes_.head(trip)).next;
  for (; routes_.is_task(at); at = routes_.stop(at).next) {
    events_.push_back({Event::Kind::task, problem_.target(at), routes_.stop(at).before, at});
  }
  const bool is_last = routes_.trip(trip).next == kNone;
  events_.push_back(
      {is_last ? Event::Kind::end : Event::Kind::reach_depot, kNone, routes_.stop(at).before, at});
}

Event RuleModel::departure(int trip) const {
  const bool is_first = routes_.trip(trip).previous == kNone;
  return {is_first ? Event::Kind::start : Event::Kind::leave_depot, kNone, 0, routes_.head(trip)};
}

}  // namespace gridtour::vrp
