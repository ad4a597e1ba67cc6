// The legs into which a request may be worth inserting, each named by the stop that it leaves.
#pragma once

#include <vector>

#include "order/vrp/rules/tie_keeper.hpp"

namespace gridtour::vrp {

class LegLister {
 public:
  explicit LegLister(RuleState& state)
      : state_(state),
        routes_(state.routes),
        listed_(routes_.head(routes_.trip_slots())),
        whole_trips_(routes_.trip_slots()) {}

  /// Empties the list, for a request at this node.
  void begin(const Limits& limits, RuleModel::Demand demand, int node) {
    limits_ = limits;
    demand_ = demand;
    node_ = node;
    count_ = 0;
    listed_.clear();
    whole_trips_.clear();
  }
  [[nodiscard]] std::span<const int> legs() const { return {legs_.data(), count_}; }

  /// Whether the ties allow the request after a stop of this agent's route.
  [[nodiscard]] bool is_within_limits(int agent, int left) const {
    if (limits_.agent == kNone) return true;
    const Turns& turns = routes_.model().turns();
    return agent == limits_.agent &&
           (limits_.trip == kNone || routes_.stop(left).trip == limits_.trip) &&
           (limits_.after == kNone || turns[left] >= turns[limits_.after]) &&
           (limits_.before == kNone || turns[left] < turns[limits_.before]);
  }

  /// Whether a leg is allowed, and has not been claimed or listed before.
  bool claim(int left) {
    const int trip = routes_.stop(left).trip;
    return may_take(trip) && listed_.add(left) && is_within_limits(routes_.trip(trip).agent, left);
  }

  [[gnu::always_inline]] void add(int left) {
    if (claim(left)) legs_[count_++] = left;
  }

  /// Those at the first few placed tasks near a place. Trips of up to `most_whole` go in whole.
  void add_near(int place, int most_tasks, int most_whole) {
    for (const NearTask& other : state_.near[place]) {
      const LinkedStop& stop = routes_.stop(other.task);
      if (!may_take(stop.trip) || stop.node != other.node) continue;
      if (routes_.trip(stop.trip).size <= most_whole) {
        add_trip(stop.trip);
      } else {
        add(other.task);
        add(stop.previous);
      }
      if (--most_tasks == 0) return;
    }
  }

  /// The gaps, and the ends of the touched trips.
  void add_touched(int most_whole) {
    for (const int left : state_.gaps) add(left);
    for (const int trip : state_.touched) {
      if (!may_take(trip)) continue;
      if (routes_.trip(trip).size <= most_whole) add_trip(trip);
      add(routes_.head(trip));
      add(routes_.stop(routes_.tail(trip)).previous);
    }
  }

  void add_trip(int trip) {
    if (!may_take(trip) || !whole_trips_.add(trip)) return;
    for (int at = routes_.head(trip); at != routes_.tail(trip); at = routes_.stop(at).next) add(at);
  }

  /// Those that the ties allow, if they are few. Returns whether it listed them all.
  bool add_within_limits(int most) {
    if (limits_.trip != kNone && routes_.trip(limits_.trip).size <= most) {
      add_trip(limits_.trip);
      return true;
    }
    if (limits_.after != kNone) add(limits_.after);
    if (limits_.before != kNone) add(routes_.stop(limits_.before).previous);
    if (limits_.after == kNone || limits_.before == kNone) return false;
    int at = limits_.after;
    for (; most > 0 && at != kNone && at != limits_.before; --most) at = routes_.next_in_route(at);
    if (at != limits_.before) return false;
    for (at = limits_.after; at != limits_.before; at = routes_.next_in_route(at)) {
      if (at != routes_.tail(routes_.stop(at).trip)) add(at);
    }
    return true;
  }

 private:
  [[nodiscard]] bool may_take(int trip) const {
    return routes_.model().may_take(trip, demand_) && state_.can_reach(trip, node_);
  }

  RuleState& state_;
  RuleRoutes& routes_;
  Limits limits_;
  RuleModel::Demand demand_;
  int node_ = 0;
  std::vector<int> legs_ = std::vector<int>(routes_.head(routes_.trip_slots()));
  std::size_t count_ = 0;
  Marks listed_;
  Marks whole_trips_;
};

}  // namespace gridtour::vrp
