// Moves that rearrange whole runs of tasks, which insertion alone would hardly ever find. They join
// the pieces of ruined trips in another way, and the removed tasks are then fitted around them.
#pragma once

#include <algorithm>
#include <vector>

#include "order/vrp/search/search_state.hpp"

namespace gridtour::vrp {

template <Distances D, RouteModel M>
class Reconnect {
 public:
  explicit Reconnect(SearchState<D, M>& state) : state_(state), routes_(state.routes) {}

  /// Crosses two gaps: a 2-opt move within a trip, and a swap of ends between two.
  void cross_gaps() {
    if (state_.gaps.empty()) return;
    const int a = state_.random.pick(state_.gaps);
    const int b = state_.random.pick(state_.gaps);
    const int first = routes_.stop(a).trip;
    const int second = routes_.stop(b).trip;
    if (a == b || first == kNoTrip || second == kNoTrip) return;
    if (state_.agent_of(first).region != state_.agent_of(second).region) return;
    if (first == second && !routes_.is_symmetric()) return;
    const bool reversed = first == second || reverses();
    if (!promising(a, b, reversed)) return;
    if (first == second) {
      if (!reverse_between(a, b)) reverse_between(b, a);
      return;
    }
    const bool tail = state_.chance(0.5);
    const Run other = end_run(b, tail != reversed);  // Each draws a number, so one at a time.
    swap_runs(end_run(a, tail), other, reversed);
  }

  /// Exchanges the tasks of two trips, one of which may be empty.
  void swap_trips(int first, int second) {
    if (state_.agent_of(first).region != state_.agent_of(second).region) return;
    if (first == second) {
      if (!routes_.is_symmetric()) return;
      reverse_between(routes_.head(first), routes_.stop(routes_.tail(first)).previous);
      return;
    }
    const bool reversed = reverses();
    const Run other = end_run(routes_.head(second), true);
    swap_runs(end_run(routes_.head(first), true), other, reversed);
  }

  /// Moves one of the visits to a depot around a gap's trip to the gap, or adds one there.
  void call_at_depot() {
    if (state_.gaps.empty()) return;
    const int gap = state_.random.pick(state_.gaps);
    const int trip = routes_.stop(gap).trip;
    if (trip == kNoTrip) return;
    const Trip old = routes_.trip(trip);
    const int depot = state_.around[routes_.stop(gap).node].depot;
    const int draw = state_.random.below(4);
    if (draw < 2 && old.next != kNone) {
      const Run run = end_run(draw == 0 ? gap : routes_.head(trip), true);
      swap_runs(run, {routes_.head(old.next)}, false);
    } else if (draw == 2 && old.previous != kNone) {
      swap_runs(end_run(gap, false), {routes_.stop(routes_.tail(old.previous)).previous}, false);
    } else if (depot != kNone && routes_.can_open_trip()) {
      const int added = routes_.open_trip(trip, depot);
      state_.touch(added);
      swap_runs(end_run(gap, false), {routes_.head(added)}, false);
    }
  }

 private:
  // In typical legs.
  static constexpr Cost kMostAddedByCrossing = 2;
  static constexpr Cost kMostPenalty = 2;
  /// Runs of this many tasks are always moved, and longer ones ever more seldom, up to a limit.
  static constexpr double kShortRun = 30;
  static constexpr double kLeastChanceOfRun = 0.01;

  /// The tasks that follow a stop.
  struct Run {
    int left = kNone;  ///< kNone: too long to move.
    int count = 0;
    Size size = 0;
  };

  bool reverses() { return routes_.is_symmetric() && state_.chance(0.5); }

  bool promising(int a, int b, bool reversed) {
    const LinkedStop& first = routes_.stop(a);
    const LinkedStop& second = routes_.stop(b);
    const auto node = [&](int stop) { return routes_.stop(stop).node; };
    const Cost limit = first.after + second.after + kMostAddedByCrossing * state_.typical_leg;
    return routes_.estimate(first.node, reversed ? second.node : node(second.next)) +
               routes_.estimate_into(reversed ? node(second.next) : second.node, node(first.next)) <
           limit;
  }

  int longest_run() {
    return static_cast<int>(kShortRun / (state_.random.fraction() + kLeastChanceOfRun));
  }

  /// From the leg after `gap` to the trip's tail, or from its head to that leg.
  Run end_run(int gap, bool tail) {
    const int most = longest_run();
    Run run;
    int at = tail ? routes_.stop(gap).next : gap;
    for (; routes_.is_task(at); at = tail ? routes_.stop(at).next : routes_.stop(at).previous) {
      if (++run.count > most) return {};
      run.size += routes_.model().size(at);
    }
    run.left = tail ? gap : at;
    return run;
  }

  bool reverse_between(int left, int last) {
    const int most = longest_run();
    int count = 0;
    for (int at = left; at != last; ++count) {
      at = routes_.stop(at).next;
      if (count == most || !routes_.is_task(at)) return false;
    }
    take({left, count}, true, first_);
    put(first_, left);
    return true;
  }

  void swap_runs(const Run& a, const Run& b, bool reversed) {
    if (a.left == kNone || b.left == kNone) return;
    const Size shift = b.size - a.size;
    const int fuller = routes_.stop(shift > 0 ? a.left : b.left).trip;
    const Cost most_penalty = kMostPenalty * state_.typical_leg;
    if (shift != 0 && !routes_.model().may_shift(std::abs(shift), fuller, most_penalty)) return;
    take(a, reversed, first_);
    take(b, reversed, second_);
    put(second_, a.left);
    put(first_, b.left);
  }

  void take(const Run& run, bool reversed, std::vector<int>& tasks) {
    tasks.clear();
    routes_.remove(run.left, run.count, tasks);
    if (reversed) std::ranges::reverse(tasks);
  }

  void put(const std::vector<int>& tasks, int left) {
    routes_.insert_run(tasks, left);
    if (M::kJudgesPositions) state_.moved.insert(state_.moved.end(), tasks.begin(), tasks.end());
    state_.touch(routes_.stop(left).trip);
    if (std::ranges::find(state_.gaps, left) == state_.gaps.end()) state_.gaps.push_back(left);
    if (!tasks.empty()) state_.gaps.push_back(tasks.back());
  }

  SearchState<D, M>& state_;
  Routes<D, M>& routes_;
  std::vector<int> first_;
  std::vector<int> second_;
};

}  // namespace gridtour::vrp
