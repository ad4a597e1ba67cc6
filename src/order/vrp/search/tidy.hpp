// After a step's edits: drops the touched trips that are empty, and gives the others their best
// depots. Under rules, each such change is taken back if it raises the energy.
#pragma once

#include <vector>

#include "order/vrp/search/search_state.hpp"

namespace gridtour::vrp {

template <Distances D, RouteModel M>
class Tidy {
 public:
  explicit Tidy(SearchState<D, M>& state) : state_(state), routes_(state.routes) {}

  void operator()() {
    for (const int trip : state_.touched) {
      if (M::kJudgesPositions) {
        close_hops_around(trip);
      } else if (is_hop(trip)) {
        routes_.close_trip(trip);
      }
    }
    std::erase_if(state_.touched, [&](int trip) { return routes_.trip(trip).agent == kNone; });
    if (state_.problem.depots().size() < 2) return;
    for (const int trip : state_.touched) {
      if (routes_.trip(trip).previous != kNone) choose_depot(routes_.trip(trip).previous);
      if (routes_.trip(trip).next != kNone) choose_depot(trip);
    }
  }

 private:
  /// An empty trip to a depot.
  [[nodiscard]] bool is_hop(int trip) const {
    return trip != kNone && routes_.trip(trip).size == 0 && routes_.trip(trip).next != kNone;
  }

  void close_hops_around(int trip) {
    if (routes_.trip(trip).agent == kNone) return;
    int previous = routes_.trip(trip).previous;
    int next = routes_.trip(trip).next;
    if (is_hop(trip)) close_hop(trip);
    for (bool has_closed = true; has_closed;) {
      has_closed = false;
      if (is_hop(previous)) {
        const int beyond = routes_.trip(previous).previous;
        if ((has_closed = close_hop(previous))) previous = beyond;
      }
      if (is_hop(next)) {
        const int beyond = routes_.trip(next).next;
        if (!close_hop(next)) continue;
        next = beyond;
        has_closed = true;
      }
    }
  }

  bool close_hop(int trip) {
    const int next = routes_.trip(trip).next;
    const int depot = routes_.stop(routes_.tail(trip)).node;
    const Cost before = state_.energy();
    const Cost penalty = routes_.model().penalty();
    routes_.close_trip(trip);
    if (state_.energy() <= before && routes_.model().penalty() <= penalty) return true;
    routes_.open_trip(next, depot);
    return false;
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
        move_depot(ending, depot);
      }
    }
  }

  void move_depot(int ending, int depot) {
    if (!M::kJudgesPositions) return routes_.move_depot(ending, depot);
    const int old = routes_.stop(routes_.tail(ending)).node;
    const Cost before = state_.energy();
    routes_.move_depot(ending, depot);
    if (state_.energy() > before) routes_.move_depot(ending, old);
  }

  SearchState<D, M>& state_;
  Routes<D, M>& routes_;
};

}  // namespace gridtour::vrp
