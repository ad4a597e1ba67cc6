#include "order/vrp/rules/rule_steps.hpp"

#include <algorithm>
#include <cmath>

#include "problem/effort.hpp"

namespace gridtour::vrp {
namespace {

constexpr int kFarLegsOfAFirstPlan = 20'000;
constexpr int kNodesOfOneDistrict = 1500;
constexpr double kMostShareOfDetours = 0.05;
constexpr int kLeastDistrict = 50;
constexpr int kFarLegs = 500;
constexpr double kFarLookChance = 0.3;
constexpr double kFarLooksInAll = 10;
constexpr double kBlinkChance = 0.02;
constexpr double kDepotMoveChance = 0.04;

/// Chains of exchanges for each ruin, where trips are long.
constexpr int kTripWorthExchanges = 30;
constexpr int kTwoWayExchanges = 4;
constexpr int kOneWayExchanges = 30;

/// Strictness is the price of a unit of lateness, or of length past a range. It is steered so that
/// the routes keep the rules half the time, by up to kAgility e-folds in a cooling.
constexpr double kLeastStrictness = 0.05;
constexpr double kAgility = 300;
constexpr double kMostChangeOfStrictness = 0.05;

/// Hot routes are too long to pay for their prizes, and one that is given up seldom comes back.
/// So prizes count for more at first.
constexpr double kPrizeMarkup = 0.5;
constexpr double kProgressWithMarkup = 0.7;

/// How often the removed tasks are sorted so; otherwise their order is random.
constexpr double kByWindows = 0.4;
constexpr double kByDepot = 0.3;
constexpr double kByPrice = 0.3;

constexpr int kMostRecalled = 10;
constexpr double kRecallChance = 0.7;
constexpr double kForcingChance = 0.5;
constexpr int kMostForced = 4;
constexpr double kFamilyChance = 0.1;
constexpr double kDropChance = 0.05;
constexpr int kMostAbsencesCounted = 32;
constexpr int kLongestDroppedRun = 200;
constexpr int kLargestEmptiedRoute = 100;

}  // namespace

RuleSteps::RuleSteps(RuleState& state)
    : state_(state),
      routes_(state.routes),
      problem_(state.problem),
      ties_(state),
      placer_(state),
      exchange_(state, ties_) {}

void RuleSteps::prepare(const AnnealingRun& run) {
  run_ = &run;
  routes_.model().set_most_agents(run.most_agents);
  strictness_ = run.overload_weight;
  weigh_prizes();
  if (run.aim == Aim::insert) return;
  far_legs_ = kFarLegs;
  placer_.set_blink_chance(kBlinkChance);
  if (!problem_.depots().empty()) {
    const bool needs_more_trips = problem_.has(Feature::range) || problem_.has(Feature::ranks);
    depot_move_chance_ = needs_more_trips ? 0.3 : kDepotMoveChance;
  }
  const int trip_size = routes_.tasks() / std::max(1, routes_.trips_at_first());
  if (trip_size > kTripWorthExchanges && (routes_.agents() == 1 || !routes_.is_symmetric()))
    quick_moves_ = routes_.is_symmetric() ? kTwoWayExchanges : kOneWayExchanges;
  if (run.aim != Aim::place) return;
  absence_price_ = 100 * state_.typical_leg + routes_.longest();
  for (int task = 0; task < routes_.tasks(); ++task) {
    if (problem_.is_required(task)) routes_.left_out().set_required_price(task, absence_price_);
  }
}

template <class Key>
void RuleSteps::sort_by(std::vector<int>& tasks, Key key) {
  keyed_.clear();
  for (int k = 0; k < std::ssize(tasks); ++k) keyed_.emplace_back(key(tasks[k]), k);
  std::ranges::sort(keyed_);
  for (auto& entry : keyed_) entry.second = tasks[entry.second];
  for (std::size_t k = 0; k < tasks.size(); ++k) tasks[k] = keyed_[k].second;
}

std::vector<int> RuleSteps::requests_in_first_order() {
  std::vector<int> tasks;
  for (int turn = 0; turn < routes_.left_out().size(); ++turn) {
    const int task = routes_.left_out()[turn];
    if (!problem_.ties().is_delivery(task)) tasks.push_back(task);
  }
  state_.random.shuffle(tasks);
  if (!problem_.windows().empty()) {
    sort_by(tasks, [&](int task) { return problem_.windows()[task].to; });
    // A large fleet fills one district at a time, lest each agent roam the whole map. Near nodes
    // have near numbers.
    const auto nodes = static_cast<int>(problem_.regions().size());
    const int district = std::max(kLeastDistrict, nodes / routes_.agents());
    if (nodes > kNodesOfOneDistrict) {
      sort_by(tasks, [&](int task) { return problem_.places(task).front() / district; });
    }
  }
  sort_by(tasks, [&](int task) { return problem_.is_required(task) ? 0 : 1; });
  if (problem_.has(Feature::precedence)) {
    sort_by(tasks, [&](int task) { return problem_.ties().depth(task); });
  }
  return tasks;
}

AnnealingResult RuleSteps::insert_left_out(const Budget& budget,
                                           const std::function<void(Cost)>& finish_step) {
  RuleModel& model = routes_.model();
  for (int agent = 0; agent < routes_.agents() && problem_.has(Feature::range); ++agent) {
    if (model.verdict(agent).excess > 0 && model.is_idle(agent)) placer_.lay_hops(agent);
    routes_.confirm(kUnreachable);
    routes_.commit();
  }
  if (model.penalty() == kUnreachable) return {};
  Cutoff cutoff(budget, effort::least_insertion_seconds(routes_.left_out().size()));
  const auto insert_all = [&](int far_legs) {
    far_legs_ = far_legs;
    for (const int task : requests_in_first_order()) {
      if (cutoff.is_due() || budget.interrupted()) return;
      if (!routes_.left_out().contains(task)) continue;
      limit_to_the_worst();
      state_.begin_step();
      const Cost ceiling = state_.energy() + routes_.left_out().highest_price() / 2;
      ties_.recall(task);
      offer_last_legs();
      finish_step(ceiling);
    }
  };
  // Where time is short, many long detours would use it up, so the search places those requests.
  if (routes_.tasks() > kNodesOfOneDistrict) insert_all(0);
  if (routes_.tasks() <= kNodesOfOneDistrict || problem_.windows().empty() ||
      routes_.left_out().size() < kMostShareOfDetours * routes_.tasks()) {
    insert_all(kFarLegsOfAFirstPlan);
  }
  return {routes_.itineraries(), routes_.itineraries()};
}

/// To balance the routes, it costs extra to go past the worst so far.
void RuleSteps::limit_to_the_worst() {
  if (state_.excess_weight > 0) routes_.set_limit(routes_.longest());
  if (problem_.objective() != Objective::finish) return;
  double finish = 0;
  for (int agent = 0; agent < routes_.agents(); ++agent) {
    finish = std::max(finish, routes_.model().verdict(agent).finish);
  }
  set_deadline(to_cost(finish));
}

/// A request often fits where a route so far ends, above all if they come in order of time.
void RuleSteps::offer_last_legs() {
  constexpr int kMostAgentsOffered = 200;
  const int first = state_.random.below(routes_.agents());
  for (int k = 0; k < std::min(routes_.agents(), kMostAgentsOffered); ++k) {
    int trip = RouteLists::last_trip((first + k) % routes_.agents());
    if (routes_.trip(trip).size == 0) trip = routes_.trip(trip).previous;
    if (trip == kNone || routes_.trip(trip).size == 0) continue;
    state_.gaps.push_back(routes_.stop(routes_.tail(trip)).previous);
  }
}

void RuleSteps::set_deadline(Cost limit) {
  // A lone agent gains by all the time that it saves, not only by the margin.
  const Cost margin = routes_.agents() == 1 ? 100 * state_.typical_leg : 0;
  routes_.model().set_deadline(static_cast<double>(limit - margin),
                               static_cast<double>(run_->cooling.excess_weight));
}

void RuleSteps::weigh_prizes() {
  state_.penalty_terms.weight = strictness_;
  if (problem_.objective() != Objective::prize) return;
  // Below a floor, a lower price of excess gives way to a higher worth of prizes.
  state_.penalty_terms.weight = std::max(strictness_, kLeastStrictness);
  routes_.left_out().set_prize_weight(run_->cooling.prize_weight *
                                      std::max(1.0, kLeastStrictness / strictness_));
}

void RuleSteps::steer(double before, double progress) {
  if (run_->aim == Aim::improve && problem_.objective() == Objective::total) {
    const double markup = kPrizeMarkup * std::max(0.0, 1 - progress / kProgressWithMarkup);
    routes_.left_out().set_prize_weight(1 + markup);
  }
  if (!state_.penalty_terms.is_allowed && problem_.objective() != Objective::prize) return;
  const double rise = std::min(kMostChangeOfStrictness, kAgility * (progress - before));
  strictness_ *= std::exp(routes_.model().violations() > 0 ? rise : -rise);
  strictness_ = std::clamp(strictness_,
                           problem_.objective() == Objective::prize ? 1e-4 : kLeastStrictness, 1e4);
  weigh_prizes();
}

double RuleSteps::shrinkage() const {
  const int served = routes_.tasks() - routes_.left_out().size();
  const double now = static_cast<double>(routes_.total()) / std::max(1, served);
  return std::clamp(now / run_->cooling.cost_of_visit, 0.1, 1.0);
}

bool RuleSteps::move_quickly(Cost ceiling) {
  return exchange_(state_.random.below(routes_.tasks()), ceiling - state_.energy());
}

/// A cluster of prizes that is not worth the way there cannot be given up a few at a time.
bool RuleSteps::drop_run(int task, Cost allowance) {
  const int left = routes_.stop(task).previous;
  Cost gain = routes_.stop(task).before;
  std::pair<Cost, int> best(-allowance, 0);
  for (int at = task, count = 1; routes_.is_task(at) && count <= kLongestDroppedRun; ++count) {
    if (problem_.is_required(at) || !problem_.ties().is_free(at)) break;
    gain += routes_.stop(at).after - routes_.left_out().price(at);
    at = routes_.stop(at).next;
    if (gain < -(Cost{1} << 59)) break;
    best = std::max(
        best, {gain - routes_.estimate(routes_.stop(left).node, routes_.stop(at).node), count});
  }
  if (best.second == 0) return false;
  const std::size_t first = state_.removed.size();
  state_.touch(routes_.stop(task).trip);
  state_.gaps.push_back(left);
  routes_.remove(left, best.second, state_.removed);
  for (; state_.removed.size() > first; state_.removed.pop_back()) {
    routes_.left_out().add(state_.removed.back());
  }
  return true;
}

/// A task that stays out grows dearer, until others make way (Christiaens and Vanden Berghe, 2020).
void RuleSteps::count_absences() {
  LeftOut& left_out = routes_.left_out();
  for (int k = 0; k < std::min(left_out.size(), kMostAbsencesCounted); ++k) {
    const int task =
        left_out[left_out.size() > kMostAbsencesCounted ? state_.random.below(left_out.size()) : k];
    if (problem_.is_required(task)) {
      left_out.set_required_price(task, left_out.price(task) + absence_price_);
    }
  }
}

int RuleSteps::recall_around(int seed) {
  LeftOut& left_out = routes_.left_out();
  if (left_out.size() == 0) return seed;
  const int any = left_out[state_.random.below(left_out.size())];
  if (problem_.is_required(any) && state_.chance(run_->aim == Aim::place ? 0.7 : 0.2)) seed = any;
  if (problem_.is_required(any)) ties_.recall(any);
  ties_.recall(seed);
  const std::size_t most = 1 + state_.random.below(kMostRecalled);
  for (const NearTask& other : state_.near[state_.place_of(seed)]) {
    if (state_.removed.size() >= most) break;
    if (left_out.contains(other.task) && state_.chance(kRecallChance)) ties_.recall(other.task);
  }
  return seed;
}

bool RuleSteps::ruin_family(int seed) {
  return routes_.agents() > 1 && problem_.has(Feature::precedence) &&
         state_.chance(kFamilyChance) && ties_.take_family(seed);
}

void RuleSteps::widen_ruin(int seed) {
  if (problem_.has(Feature::optional_tasks) && state_.chance(kDropChance)) {
    for (const NearTask& other : state_.near[state_.place_of(seed)]) {
      if (!routes_.is_placed(other.task)) continue;
      drop_run(other.task, state_.typical_leg);
      break;
    }
  }
  // An agent that has entered a dead end can do nothing else until all of it is given up.
  if (problem_.has(Feature::dead_ends) && routes_.left_out().size() > 0 && state_.chance(0.2)) {
    const int agent = state_.random.below(routes_.agents());
    std::vector<int> tasks;
    for (int at = routes_.head(routes_.route(agent).first_trip);
         at != kNone && std::ssize(tasks) <= kLargestEmptiedRoute; at = routes_.next_in_route(at)) {
      if (routes_.is_task(at)) tasks.push_back(at);
    }
    if (std::ssize(tasks) <= kLargestEmptiedRoute) {
      for (const int task : tasks) ties_.take(task);
      for (const NearTask& other : state_.near[state_.place_of(seed)]) ties_.recall(other.task);
    }
  }
  if (routes_.agents() > 1 || problem_.ties().orders() > 0 ||
      problem_.has(Feature::optional_tasks)) {
    if (!problem_.ties().empty() && state_.chance(0.5)) ties_.take_kin();
  }
}

void RuleSteps::order_removed() {
  std::vector<int>& removed = state_.removed;
  if (removed.size() < 2) return;
  state_.random.shuffle(removed);
  const double draw = state_.random.fraction();
  const std::vector<Span>& windows = problem_.windows();
  if (!windows.empty() && draw < kByWindows) {
    const int kind = state_.random.below(3);
    sort_by(removed, [&](int task) {
      const Span window = windows[task];
      return kind == 0 ? window.to - window.from : kind == 1 ? window.from : -window.to;
    });
  } else if (!problem_.depots().empty() && draw > 1 - kByDepot) {
    const bool by_size = state_.chance(0.5);
    sort_by(removed, [&](int task) {
      return -static_cast<double>(by_size ? routes_.model().size(task)
                                          : state_.around[routes_.stop(task).node].to_depot);
    });
  }
  const bool may_leave_out = routes_.left_out().size() > 0 || run_->aim != Aim::improve ||
                             problem_.has(Feature::optional_tasks);
  if (!may_leave_out) return;
  if (state_.chance(kByPrice)) {
    sort_by(removed,
            [&](int task) { return -static_cast<double>(routes_.left_out().price(task)); });
  }
  if (problem_.has(Feature::precedence) && (run_->aim == Aim::insert || state_.chance(0.5))) {
    sort_by(removed, [&](int task) { return problem_.ties().depth(task); });
  }
}

bool RuleSteps::operator()(Cost ceiling) {
  order_removed();
  LeftOut& left_out = routes_.left_out();
  // A prize may be worth the walk only together with those that follow it.
  int forced = run_->aim == Aim::insert ? routes_.tasks() : 0;
  if (problem_.has(Feature::optional_tasks) && state_.chance(kForcingChance)) {
    forced += 1 + state_.random.below(kMostForced);
  }
  for (const int task : state_.removed) {
    if (problem_.ties().is_delivery(task)) continue;
    const Cost room = ceiling - state_.energy();
    if (room < -kUnreachable / 2) return false;
    const Limits limits = ties_.limits_of(task, run_->aim == Aim::insert);
    const Cost price = limits.is_needed ? kUnreachable : left_out.price(task);
    const Cost allowance = forced-- > 0 ? room : std::min(room, price);
    const bool insists =
        run_->aim == Aim::insert ||
        (problem_.is_required(task) && price <= room &&
         state_.chance(std::min(kFarLookChance, kFarLooksInAll / (1 + left_out.size()))));
    if (!limits.is_blocked && placer_.find(task, limits, allowance, insists ? far_legs_ : 0)) {
      if (!placer_.take()) return false;
      continue;
    }
    if (price > room) return false;
    left_out.add(task);
    if (const int other = problem_.ties().partner(task); other != kNone) left_out.add(other);
  }
  return true;
}

}  // namespace gridtour::vrp
