#include "order/vrp/model/rule_model.hpp"

#include <algorithm>

#include "problem/evaluate.hpp"

namespace gridtour::vrp {

RuleModel::RuleModel(const Problem& problem, const RouteLists& routes, const PenaltyTerms& terms)
    : LoadModel(problem, routes, kNoOverloads),
      routes_(routes),
      terms_(terms),
      turns_(routes),
      states_(routes.agents(), {}) {
  for (const auto& rule : problem.rules()) {
    watches_.push_back({rule->watch(routes), rule->judges_halves()});
  }
}

void RuleModel::open(int trip) {
  LoadModel::open(trip);
  touch(trip);
}

void RuleModel::close(int trip) {
  LoadModel::close(trip);
  touch(trip);
}

void RuleModel::touch(int trip) {
  if (touched_.size() == told_trips_ || touched_.back() != trip) touched_.push_back(trip);
  const int agent = routes_.trip(trip).agent;
  if (std::ranges::find(changed_, agent) == changed_.end()) changed_.push_back(agent);
}

void RuleModel::tell_watches() {
  for (const Watch& watch : watches_) {
    watch.rule->forget(std::span(touched_).subspan(told_trips_), told_edits_);
  }
  told_trips_ = touched_.size();
  told_edits_ = routes_.stop_edits();
}

void RuleModel::judge_changed_routes() {
  if (changed_.empty()) return;
  tell_watches();
  for (const int agent : changed_) {
    State state;
    for (const Watch& watch : watches_) state.verdict += watch.rule->judge(agent);
    for (int trip = routes_.route(agent).first_trip; trip != kNone && state.is_idle;
         trip = routes_.trip(trip).next) {
      state.is_idle = routes_.trip(trip).size == 0;
    }
    count(states_[agent], -1);
    count(states_.edit(agent) = state, 1);
  }
  changed_.clear();
}

void RuleModel::count(const State& state, int sign) {
  const double excess = state.verdict.excess;
  if (excess == kNever) {
    sums_.beyond_price += sign;
  } else if (excess > 0) {
    sums_.violations += sign;
    sums_.excess = sums_.violations == 0 ? 0 : sums_.excess + sign * excess;
  }
  sums_.overtime += sign * overtime(state.verdict);
  if (!state.is_idle) sums_.agents += sign;
}

void RuleModel::set_deadline(double deadline, double weight) {
  deadline_ = deadline;
  overtime_weight_ = weight;
  sums_ = {};
  for (int agent = 0; agent < routes_.agents(); ++agent) count(states_[agent], 1);
  committed_ = sums_;
}

void RuleModel::commit() {
  judge_changed_routes();
  LoadModel::commit();
  turns_.commit();
  states_.commit();
  committed_ = sums_;
  touched_.clear();
  told_trips_ = told_edits_ = 0;
}

void RuleModel::undo() {
  told_trips_ = told_edits_ = 0;
  tell_watches();
  LoadModel::undo();
  turns_.undo();
  states_.undo();
  sums_ = committed_;
  touched_.clear();
  changed_.clear();
  told_trips_ = told_edits_ = 0;
}

void RuleModel::save() {
  LoadModel::save();
  turns_.save();
  states_.save();
}

void RuleModel::restore() {
  LoadModel::restore();
  turns_.restore();
  states_.restore();
  for (const Watch& watch : watches_) watch.rule->forget_all();
  set_deadline(deadline_, overtime_weight_);
}

Cost RuleModel::penalty_of(const Splice& splice, bool is_half) {
  judge_changed_routes();
  const State& now = states_[routes_.agent_at(splice.left)];
  if (now.is_idle && sums_.agents >= most_agents_) return kUnreachable;
  Judgement then;
  for (const Watch& watch : watches_) {
    if (is_half && !watch.judges_halves) continue;
    then += watch.rule->judge(splice);
    if (then.excess > 0 && (!terms_.is_allowed || then.excess == kNever)) return kUnreachable;
  }
  return to_cost(terms_.weight * std::max(0.0, then.excess - now.verdict.excess) +
                 overtime_weight_ * std::max(0.0, overtime(then) - overtime(now.verdict)));
}

Cost RuleModel::penalty() {
  judge_changed_routes();
  if (sums_.beyond_price > 0 || (sums_.violations > 0 && !terms_.is_allowed) ||
      sums_.agents > most_agents_ || LoadModel::violations() > 0) {
    return kUnreachable;
  }
  return to_cost(terms_.weight * sums_.excess + overtime_weight_ * sums_.overtime);
}

}  // namespace gridtour::vrp
