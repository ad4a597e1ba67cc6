// Simulated annealing over ruin and recreate. A step takes a few microseconds at any size.
//
// Under `longest`, the energy is the total plus a penalty on length beyond a limit that is kept
// just under the longest route. In long coolings, trips may be overloaded at a price.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>

#include "order/vrp/search/annealing_run.hpp"
#include "order/vrp/search/rechoose.hpp"
#include "order/vrp/search/reconnect.hpp"
#include "order/vrp/search/reinsert.hpp"
#include "order/vrp/search/remove_strings.hpp"
#include "order/vrp/search/search_state.hpp"
#include "order/vrp/search/tidy.hpp"

namespace gridtour::vrp {

/// What a model that judges positions adds to each step: see rules/rule_steps.hpp.
template <Distances D, RouteModel M>
struct StepsFor {
  using Type = Reinsert<D, M>;
};

template <Distances D, RouteModel M>
class Annealer {
 public:
  Annealer(const AnnealingRun& run, D& distances)
      : run_(run),
        state_(run, distances),
        routes_(state_.routes),
        remove_strings_(state_),
        steps_(state_),
        reconnect_(state_),
        rechoose_(state_),
        tidy_(state_),
        balances_(balances_routes(run.problem)) {}

  AnnealingResult anneal() {
    if constexpr (kHasRules) {
      steps_.prepare(run_);
      if (run_.aim == Aim::insert)
        return steps_.insert_left_out(run_.budget, [&](Cost ceiling) { finish_step(ceiling); });
    }
    if (routes_.model().violations() == 0) best_ = score();
    const Budget& budget = run_.budget;
    const double seconds = budget.seconds_left();
    const int batch = std::max(kStepsBetweenChecks, routes_.agents() / kAgentsForEachStep);
    for (std::int64_t steps = 0; !budget.spent(); steps += batch) {
      const double done = budget.deadline ? 1 - budget.seconds_left() / seconds
                                          : static_cast<double>(steps) / run_.steps;
      if (!(done < 1)) break;
      cool(std::lerp(run_.from, run_.to, done));
      // One step may have to search the whole graph.
      for (int k = 0; k < batch && !(D::kSearches && budget.spent()); ++k) step();
      budget.report();
      if (run_.aim == Aim::place && best_.unserved == 0) break;
    }
    return result();
  }

 private:
  static constexpr bool kHasRules = M::kJudgesPositions;
  static constexpr int kStepsBetweenChecks = 64;
  /// A check looks at every agent, so with many the checks are fewer.
  static constexpr int kAgentsForEachStep = 16;
  static constexpr double kLimitMarginInTemperatures = 0.4;

  static constexpr double kFocusChance = 0.5;
  static constexpr int kAgentsForEachFocus = 8;

  static constexpr double kOverloadedShare = 0.1;
  static constexpr double kMostOverloadedTrips = 3;
  static constexpr double kProgressWithOverloads = 0.9;
  /// By how many e-folds the price of overloads can change in a whole cooling.
  static constexpr double kOverloadPriceAgility = 40;
  static constexpr double kOverloadPriceRange = 1000;

  static constexpr double kTripMoveChance = 0.05;
  static constexpr double kNewTripChance = 0.1;
  /// In typical legs.
  static constexpr double kGainOfRechoosing = 2;
  static constexpr int kManyAgents = 16;
  static constexpr double kFarGuestChance = 0.05;
  static constexpr double kRuledGuestChance = 0.2;
  static constexpr double kCrossingChance = 0.5;

  static constexpr int kSeedWindow = 16;
  static constexpr double kSweepsInCooling = 100;
  static constexpr double kSlowestPace = 0.1;
  static constexpr double kFastestPace = 4;

  /// What is balanced: a route's length, or the time at which it is done.
  [[nodiscard]] Cost span_of(int agent) const {
    if constexpr (kHasRules) {
      if (is_for(Objective::finish)) return to_cost(routes_.model().verdict(agent).finish);
    }
    return routes_.route(agent).length;
  }

  [[nodiscard]] Cost longest_span() const {
    Cost longest = 0;
    for (int agent = 0; agent < routes_.agents(); ++agent)
      longest = std::max(longest, span_of(agent));
    return longest;
  }

  [[nodiscard]] bool is_for(Objective objective) const {
    return run_.problem.objective() == objective;
  }

  [[nodiscard]] Score score() const {
    const LeftOut& left_out = routes_.left_out();
    const Cost total = routes_.total() + left_out.prizes();
    Score score{left_out.required(), 0, balances_ ? longest_span() : total, total};
    if constexpr (kHasRules) {
      if (is_for(Objective::agents)) score.agents = routes_.model().agents_used();
      if (is_for(Objective::prize)) score = {score.unserved, 0, left_out.prizes(), routes_.total()};
    }
    return score;
  }

  AnnealingResult result() {
    assert(routes_.audit());
    const double energy = static_cast<double>(routes_.total() + routes_.left_out().price() +
                                              routes_.model().penalty()) +
                          static_cast<double>(run_.cooling.excess_weight) *
                              static_cast<double>(longest_span()) * routes_.agents();
    AnnealingResult result{routes_.itineraries(), {}, energy, state_.penalty_terms.weight};
    if constexpr (kHasRules) result.overload_weight = steps_.strictness();
    if (best_ != Score{}) routes_.restore();
    if (best_ != Score{} || !kHasRules) result.best = routes_.itineraries();
    assert(routes_.audit() && (best_ == Score{} || best_ == score()));
    return result;
  }

  void cool(double progress) {
    const Cooling& cooling = run_.cooling;
    temperature_ = temperature_at(cooling, progress);
    if constexpr (kHasRules) {
      steps_.steer(progress_, progress);
      temperature_ *= steps_.shrinkage();
    } else if (cooling.may_overload) {
      price_overloads(progress);
    }
    if (balances_) limit_routes();
    progress_ = progress;
  }

  /// Steers the number of overloaded trips along a course that ends at none.
  void price_overloads(double progress) {
    const double wanted =
        std::min(kOverloadedShare * routes_.trips_at_first(), kMostOverloadedTrips) *
        std::max(0.0, 1 - progress / kProgressWithOverloads);
    const double factor = std::exp(kOverloadPriceAgility * (progress - progress_));
    const bool too_many = routes_.model().violations() > wanted;
    const double least = run_.cooling.least_overload_weight;
    double& weight = state_.penalty_terms.weight;
    weight =
        std::clamp(weight * (too_many ? factor : 1 / factor), least, least * kOverloadPriceRange);
  }

  void limit_routes() {
    for (int agent = 0; agent < routes_.agents(); ++agent) {
      if (span_of(agent) < span_of(shortest_)) shortest_ = agent;
    }
    const Cost limit =
        longest_span() - static_cast<Cost>(kLimitMarginInTemperatures * temperature_) - 1;
    if (!is_for(Objective::finish)) {
      routes_.set_limit(limit);
    } else if constexpr (kHasRules) {
      steps_.set_deadline(limit);
    }
    over_limit_.clear();
    for (int agent = 0; agent < routes_.agents(); ++agent) {
      if (span_of(agent) > limit) over_limit_.push_back(agent);
    }
    // Where most routes are at the limit, they get their share of the ruins anyway.
    if (std::ssize(over_limit_) * kAgentsForEachFocus > routes_.agents()) over_limit_.clear();
  }

  Cost draw_allowance() {
    return static_cast<Cost>(-temperature_ * std::log(1 - state_.random.fraction()));
  }

  void step() {
    if constexpr (kHasRules) {
      if (run_.aim == Aim::place) steps_.count_absences();
      for (int k = steps_.quick_moves(); k > 0; --k) {
        state_.begin_step();
        const Cost ceiling = state_.energy() + draw_allowance();
        if (steps_.move_quickly(ceiling)) finish_step(ceiling);
      }
    }
    state_.begin_step();
    const Cost ceiling = state_.energy() + draw_allowance();
    int seed = next_seed();
    if constexpr (kHasRules) {
      seed = steps_.recall_around(seed);
      if (steps_.ruin_family(seed)) return finish_step(ceiling);
    }
    if (!state_.alike && !state_.problem.depots().empty() && state_.chance(kTripMoveChance) &&
        routes_.is_placed(seed)) {
      move_trip(seed);
    } else {
      remove_strings_(seed);
      if constexpr (kHasRules) steps_.widen_ruin(seed);
      if (!state_.alike && (!kHasRules || state_.chance(kRuledGuestChance)))
        invite(guest_for(seed));
      if (state_.chance(kCrossingChance)) {
        reconnect_.cross_gaps();
      } else if constexpr (kHasRules) {
        if (steps_.wants_a_depot_moved()) reconnect_.call_at_depot();
      }
    }
    if (!kHasRules && !state_.alike && state_.chance(0.5)) tidy_();
    finish_step(ceiling);
  }

  void finish_step(Cost ceiling) {
    // Runs and new trips are joined on without a look, so in a dead end there may be no way on.
    if (routes_.total() >= kUnreachable) return routes_.undo();
    if constexpr (kHasRules) {
      if (!steps_.untangle()) return routes_.undo();
      if (steps_.wants_tidying()) tidy_();
    }
    const Cost hope =
        has_choices_
            ? static_cast<Cost>(kGainOfRechoosing * static_cast<double>(state_.typical_leg))
            : 0;
    if (!steps_(ceiling + hope)) return routes_.undo();
    if (has_choices_ && (!kHasRules || (run_.aim == Aim::improve && state_.chance(0.5))))
      rechoose_();
    tidy_();
    const auto acceptable = [&] { return state_.energy() <= ceiling; };
    if (!acceptable() || !routes_.confirm(ceiling - state_.energy()) || !acceptable())
      return routes_.undo();
    routes_.commit();
    if (run_.aim != Aim::insert) keep_if_best();
  }

  /// Ruins move through the tasks in order, which keeps what they need in the cache.
  int next_seed() {
    if (!over_limit_.empty() && state_.chance(kFocusChance)) {
      if (const int task = task_of(state_.random.pick(over_limit_)); task != kNone) return task;
    }
    cursor_ += pace_;
    if (cursor_ >= routes_.tasks()) cursor_ = 0;
    return (static_cast<int>(cursor_) + state_.random.below(kSeedWindow)) % routes_.tasks();
  }

  /// At random; kNone if the route has none, or is too long to walk along for one.
  int task_of(int agent) {
    constexpr int kLongestWalk = 200;
    int trip = routes_.route(agent).first_trip;
    int size = 0;
    for (int t = trip; t != kNone && size <= kLongestWalk; t = routes_.trip(t).next) {
      size += routes_.trip(t).size;
    }
    if (size == 0 || size > kLongestWalk) return kNone;
    int skipped = state_.random.below(size);
    for (; skipped >= routes_.trip(trip).size; trip = routes_.trip(trip).next) {
      skipped -= routes_.trip(trip).size;
    }
    int task = routes_.stop(routes_.head(trip)).next;
    for (; skipped > 0; --skipped) task = routes_.stop(task).next;
    return task;
  }

  /// An agent that may have no stop near the ruin, and yet should be offered its tasks.
  int guest_for(int seed) {
    const int draw = state_.random.below(3);
    const int nearest = state_.around[routes_.stop(seed).node].agent;
    const bool is_known = nearest != kNone && nearest < routes_.agents();
    if (draw == 0 && is_known) return nearest;
    // Of many agents, one at random is hardly ever near enough to help.
    if (is_known && routes_.agents() > kManyAgents && !state_.chance(kFarGuestChance)) {
      const int other = state_.around[node_near(routes_.stop(seed).node)].agent;
      if (other != kNone && other < routes_.agents()) return other;
    }
    if (draw == 1 && balances_) return shortest_;
    return state_.random.below(routes_.agents());
  }

  /// The end of a short random walk along the neighbour lists.
  int node_near(int node) {
    for (int hops = 1 + state_.random.below(4); hops > 0; --hops) {
      if (!run_.neighbours[node].empty()) node = state_.random.pick(run_.neighbours[node]).node;
    }
    return node;
  }

  void invite(int agent) {
    int trip = state_.chance(0.5) ? routes_.route(agent).first_trip : routes_.last_trip(agent);
    if (state_.chance(kNewTripChance)) trip = open_trip_before(trip);
    state_.touch(trip);
    if (routes_.trip(trip).size == 0) state_.gaps.push_back(routes_.head(trip));
  }

  /// The new trip, or `next` if there can be none.
  int open_trip_before(int next) {
    if (state_.problem.depots().empty() || !routes_.can_open_trip()) return next;
    const int depot = state_.around[routes_.stop(routes_.head(next)).node].depot;
    return depot == kNone ? next : routes_.open_trip(next, depot);
  }

  /// Gives a trip another turn or another agent.
  void move_trip(int seed) {
    int other = state_.chance(0.5) ? routes_.stop(state_.random.below(routes_.tasks())).trip
                                   : routes_.last_trip(guest_for(seed));
    if (other == kNoTrip) return;
    if (routes_.trip(other).next == kNone || state_.chance(0.5)) other = open_trip_before(other);
    state_.touch(other);
    reconnect_.swap_trips(routes_.stop(seed).trip, other);
  }

  void keep_if_best() {
    if (routes_.model().violations() > 0) return;
    if (balances_ && routes_.left_out().required() == best_.unserved) {
      // One route that is too long is remembered, so that most steps need not look at them all.
      for (int tried = 0; span_of(too_long_) <= best_.objective; ++tried) {
        if (tried == routes_.agents()) break;
        too_long_ = (too_long_ + 1) % routes_.agents();
      }
      if (span_of(too_long_) > best_.objective) return;
    }
    if (score() >= best_) return;
    best_ = score();
    routes_.save();
  }

  const AnnealingRun& run_;
  SearchState<D, M> state_;
  Routes<D, M>& routes_;
  RemoveStrings<D, M> remove_strings_;
  typename StepsFor<D, M>::Type steps_;
  Reconnect<D, M> reconnect_;
  Rechoose<D, M> rechoose_;
  Tidy<D, M> tidy_;
  bool balances_;
  bool has_choices_ = run_.problem.has(Feature::choices);
  double temperature_ = 0;
  Score best_;
  double progress_ = run_.from;
  double cursor_ = state_.random.below(routes_.tasks());
  double pace_ =
      std::clamp(kSweepsInCooling / run_.cooling.steps_per_task, kSlowestPace, kFastestPace);
  std::vector<int> over_limit_;
  int shortest_ = 0;
  int too_long_ = 0;
};

}  // namespace gridtour::vrp
