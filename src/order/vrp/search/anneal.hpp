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

namespace gridtour::vrp {

template <Distances D, RouteModel M>
class Annealer {
 public:
  Annealer(const AnnealingRun& run, D& distances)
      : run_(run),
        state_(run, distances),
        routes_(state_.routes),
        remove_strings_(state_),
        reinsert_(state_),
        reconnect_(state_),
        rechoose_(state_),
        balances_(balances_routes(run.problem)) {}

  AnnealingResult anneal() {
    if (run_.only_repairs) return repair();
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
    }
    return result();
  }

 private:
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
  static constexpr double kCrossingChance = 0.5;

  static constexpr int kSeedWindow = 16;
  static constexpr double kSweepsInCooling = 100;
  static constexpr double kSlowestPace = 0.1;
  static constexpr double kFastestPace = 4;

  [[nodiscard]] Score score() const {
    const Cost total = routes_.total() + routes_.left_out().prizes();
    return {routes_.left_out().required(), balances_ ? routes_.longest() : total, total};
  }

  /// Empties the trips that break a rule, and inserts their tasks one by one while time allows.
  AnnealingResult repair() {
    const Budget budget = run_.budget.with_grace();
    int previous = kNone;
    for (const int task : leave_out_broken_trips()) {
      if (budget.spent()) break;
      budget.report();
      begin_step();
      const Cost ceiling = state_.energy();
      routes_.left_out().erase(task);
      state_.removed.push_back(task);
      if (previous != kNone) {
        state_.touch(routes_.stop(previous).trip);
        state_.gaps.push_back(previous);
      }
      invite(guest_for(task));
      finish_step(ceiling);
      if (routes_.stop(task).trip != kNoTrip) previous = task;
    }
    return {routes_.itineraries(), routes_.itineraries()};
  }

  std::vector<int> leave_out_broken_trips() {
    std::vector<int> broken;
    for (int trip = 0; trip < routes_.trip_slots(); ++trip) {
      if (routes_.trip(trip).agent != kNone && routes_.model().breaks_rule(trip)) {
        broken.push_back(trip);
      }
    }
    std::vector<int> tasks;
    for (const int trip : broken) {
      routes_.remove(routes_.head(trip), routes_.trip(trip).size, tasks);
      if (routes_.trip(trip).next != kNone) routes_.close_trip(trip);
      routes_.confirm(kUnreachable);
      routes_.commit();
    }
    for (const int task : tasks) routes_.left_out().add(task);
    routes_.commit();
    return tasks;
  }

  AnnealingResult result() {
    assert(routes_.audit());
    const double energy =
        static_cast<double>(routes_.total() + routes_.left_out().price() +
                            routes_.model().penalty()) +
        static_cast<double>(state_.excess_weight * routes_.longest()) * routes_.agents();
    AnnealingResult result{routes_.itineraries(), {}, energy, state_.penalty_terms.weight};
    if (best_ != Score{}) routes_.restore();
    result.best = routes_.itineraries();
    assert(routes_.audit() && (best_ == Score{} || best_ == score()));
    return result;
  }

  void cool(double progress) {
    const Cooling& cooling = run_.cooling;
    const double ratio = cooling.last_temperature / cooling.first_temperature;
    temperature_ = cooling.first_temperature * std::pow(ratio, progress);
    if (cooling.may_overload) price_overloads(progress);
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
    Cost longest = 0;
    for (int agent = 0; agent < routes_.agents(); ++agent) {
      const Cost length = routes_.route(agent).length;
      longest = std::max(longest, length);
      if (length < routes_.route(shortest_).length) shortest_ = agent;
    }
    routes_.set_limit(longest - static_cast<Cost>(kLimitMarginInTemperatures * temperature_) - 1);
    over_limit_.clear();
    for (int agent = 0; agent < routes_.agents(); ++agent) {
      if (routes_.route(agent).length > routes_.limit()) over_limit_.push_back(agent);
    }
    // Where most routes are at the limit, they get their share of the ruins anyway.
    if (std::ssize(over_limit_) * kAgentsForEachFocus > routes_.agents()) over_limit_.clear();
  }

  void begin_step() {
    state_.removed.clear();
    state_.gaps.clear();
    state_.touched.clear();
  }

  void step() {
    begin_step();
    const double allowance = -temperature_ * std::log(1 - state_.random.fraction());
    const Cost ceiling = state_.energy() + static_cast<Cost>(allowance);
    const int seed = next_seed();
    if (!state_.alike && !state_.problem.depots().empty() && state_.chance(kTripMoveChance) &&
        routes_.stop(seed).trip != kNoTrip) {
      move_trip(seed);
    } else {
      remove_strings_(seed);
      if (!state_.alike) invite(guest_for(seed));
      if (state_.chance(kCrossingChance)) reconnect_.cross_gaps();
    }
    if (!state_.alike && state_.chance(0.5)) tidy();
    finish_step(ceiling);
  }

  void finish_step(Cost ceiling) {
    const Cost hope =
        has_choices_
            ? static_cast<Cost>(kGainOfRechoosing * static_cast<double>(state_.typical_leg))
            : 0;
    if (!reinsert_(ceiling + hope)) return routes_.undo();
    if (has_choices_) rechoose_();
    tidy();
    const auto acceptable = [&] { return state_.energy() <= ceiling; };
    if (!acceptable() || !routes_.confirm(ceiling - state_.energy()) || !acceptable())
      return routes_.undo();
    routes_.commit();
    keep_if_best();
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

  /// Drops the touched trips that are empty, and gives the others their best depots.
  void tidy() {
    std::erase_if(state_.touched, [&](int trip) {
      if (routes_.trip(trip).size > 0 || routes_.trip(trip).next == kNone) return false;
      routes_.close_trip(trip);
      return true;
    });
    if (state_.problem.depots().size() < 2) return;
    for (const int trip : state_.touched) {
      if (routes_.trip(trip).previous != kNone) choose_depot(routes_.trip(trip).previous);
      if (routes_.trip(trip).next != kNone) choose_depot(trip);
    }
  }

  void choose_depot(int ending) {
    const LinkedStop& tail = routes_.stop(routes_.tail(ending));
    const LinkedStop& head = routes_.stop(routes_.head(routes_.trip(ending).next));
    const int from = routes_.stop(tail.previous).node;
    const int to = routes_.stop(head.next).node;
    for (const int depot :
         {state_.around[from].depot, to == kNone ? kNone : state_.around[to].depot,
          state_.random.pick(state_.problem.depots())}) {
      if (depot == kNone || depot == tail.node) continue;
      if (state_.around[depot].region != state_.around[from].region) continue;
      const Cost now = tail.before + head.after;
      const Cost there = routes_.below(from, depot, now);
      if (there < now && routes_.below(depot, to, now - there) < now - there) {
        routes_.move_depot(ending, depot);
      }
    }
  }

  void keep_if_best() {
    if (routes_.model().violations() > 0) return;
    if (balances_ && routes_.left_out().required() == best_.unserved) {
      // One route that is too long is remembered, so that most steps need not look at them all.
      for (int tried = 0; routes_.route(too_long_).length <= best_.objective; ++tried) {
        if (tried == routes_.agents()) break;
        too_long_ = (too_long_ + 1) % routes_.agents();
      }
      if (routes_.route(too_long_).length > best_.objective) return;
    }
    if (score() >= best_) return;
    best_ = score();
    routes_.save();
  }

  const AnnealingRun& run_;
  SearchState<D, M> state_;
  Routes<D, M>& routes_;
  RemoveStrings<D, M> remove_strings_;
  Reinsert<D, M> reinsert_;
  Reconnect<D, M> reconnect_;
  Rechoose<D, M> rechoose_;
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
