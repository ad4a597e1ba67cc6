// The recreate step of Christiaens and Vanden Berghe (2020): each removed task in turn goes where
// it costs least, but now and then a position is overlooked. Only legs at near tasks, the gaps, and
// the ends of the touched trips are tried, so the work does not grow with the problem.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "order/vrp/search/cheapest_leg.hpp"
#include "order/vrp/search/search_state.hpp"

namespace gridtour::vrp {

template <Distances D>
class Reinsert {
 public:
  explicit Reinsert(SearchState<D>& state) : state_(state), routes_(state.routes) {}

  /// False, with tasks left out, as soon as the energy would pass the ceiling.
  bool operator()(Cost ceiling) {
    order_removed();
    load_for_cost_ = state_.may_overload ? 1 / state_.overload_weight : 0;
    for (const int task : state_.removed) {
      const Cost allowance = ceiling - state_.energy();
      Insertion best = best_position(task, allowance, kNone);
      if (best.left != kNone && state_.chance(kBlinkChance)) {
        best = best_position(task, allowance, best.left);
      }
      if (best.left == kNone) return false;
      insert(task, best);
    }
    return true;
  }

 private:
  static constexpr int kMostLegs = CheapestLeg::kMostLegs;
  static constexpr Cost kDearest = CheapestLeg::kDearest;
  static constexpr double kBlinkChance = 0.02;
  static constexpr int kMostNearTasksTried = 10;
  // In typical legs.
  static constexpr Cost kMostPenalty = 6;
  static constexpr Cost kFarthestSearch = 4;
  // The paper's odds of each order, summed up. The rest go nearest first.
  static constexpr double kRandomOrder = 4.0 / 11;
  static constexpr double kHeaviestFirst = 8.0 / 11;
  static constexpr double kFarthestFirst = 10.0 / 11;

  struct Candidate {
    int node = 0;
    Load load = 0;
    Load least_room = 0;  ///< Trips with less are not tried.
    int overlooked = kNone;
  };

  struct Insertion {
    Cost price = 0;
    int left = kNone;
    int node = 0;
    int depot = kNone;  ///< If set, the task gets a new trip, from the head `left` to this depot.
  };

  void order_removed() {
    std::vector<int>& removed = state_.removed;
    state_.random.shuffle(removed);
    const double draw = state_.random.fraction();
    if (draw < kRandomOrder || state_.problem.depots.empty()) return;
    const auto far = [&](int task) { return state_.around[routes_.stop(task).node].to_depot; };
    if (draw < kHeaviestFirst) {
      sort_removed([&](int task) { return -routes_.load(task); });
    } else if (draw < kFarthestFirst) {
      sort_removed([&](int task) { return -far(task); });
    } else {
      sort_removed(far);
    }
  }

  /// Stable, and without branches: each task's rank is counted.
  template <class Key>
  void sort_removed(Key key) {
    keyed_.clear();
    for (const int task : state_.removed) keyed_.emplace_back(key(task), task);
    for (std::size_t k = 0; k < keyed_.size(); ++k) {
      std::size_t rank = 0;
      for (std::size_t j = 0; j < k; ++j) rank += keyed_[j].first <= keyed_[k].first ? 1 : 0;
      for (std::size_t j = k; j < keyed_.size(); ++j)
        rank += keyed_[j].first < keyed_[k].first ? 1 : 0;
      state_.removed[rank] = keyed_[k].second;
    }
  }

  void insert(int task, Insertion position) {
    if (position.depot != kNone) {
      const int trip = routes_.open_trip(routes_.stop(position.left).trip, position.depot);
      state_.touch(trip);
      position.left = routes_.head(trip);
    }
    const LinkedStop& left = routes_.stop(position.left);
    routes_.insert(task, position.node, position.left, routes_.guess(position.node, left.node),
                   routes_.guess(position.node, routes_.stop(left.next).node));
  }

  Insertion best_position(int task, Cost allowance, int overlooked) {
    Insertion best{.price = std::clamp(allowance + 1, -kDearest, kDearest)};
    const Load load = routes_.load(task);
    const Cost most_penalty = std::clamp<Cost>(allowance, 0, kMostPenalty * state_.typical_leg);
    const auto give = static_cast<Load>(static_cast<double>(most_penalty) * load_for_cost_);
    const Load least_room = load == 0 ? kNoRoom : load - give;
    const int last = state_.problem.place_starts[task + 1];
    for (int place = state_.problem.place_starts[task]; place < last; ++place) {
      const Candidate candidate{state_.problem.place_nodes[place], load, least_room, overlooked};
      const Cost radius = try_near_tasks(candidate, state_.near[place], best);
      try_touched_legs(candidate, radius, best);
      try_new_trips(candidate, best);
    }
    return best;
  }

  /// What it costs to overload a trip further.
  [[nodiscard]] Cost penalty(int trip, Load load) const {
    return state_.penalty(std::min(load, std::max(Load{0}, load - routes_.trip(trip).room)));
  }

  /// The distance to a stop, or kDearest in place of one that is no use from `limit` up. Where
  /// distances are searched for, a far task is not worth the search either.
  Cost reach(int node, int stop, Cost limit) {
    if constexpr (D::kSearches) {
      if (routes_.is_task(stop)) limit = std::min(limit, kFarthestSearch * state_.typical_leg);
      if (limit <= 0) return kDearest;
      const Cost cost = routes_.below(node, routes_.stop(stop).node, limit);
      return cost < limit ? cost : kDearest;
    } else {
      return routes_.distance(node, routes_.stop(stop).node);
    }
  }

  /// 1 or 0, without a branch.
  static int both(bool a, bool b) { return static_cast<int>(a) & static_cast<int>(b); }

  /// What it adds to the energy to lengthen a trip, for a task that must pay `toll` to join it.
  [[nodiscard]] Cost price(int trip, Cost toll, Cost change) const {
    return toll + state_.price(trip, std::min(change, kDearest));
  }

  void keep(const Candidate& candidate, CheapestLeg lowest, Insertion& best) const {
    if (lowest.price() < best.price) best = {lowest.price(), lefts_[lowest.leg()], candidate.node};
  }

  /// Returns the distance within which the legs at all tasks have been tried.
  Cost try_near_tasks(const Candidate& candidate, std::span<const NearTask> near, Insertion& best) {
    int count = 0;
    for (const NearTask& other : near) {
      const LinkedStop& stop = routes_.stop(other.task);
      open_[count] = &other;
      count += both(routes_.trip(stop.trip).room >= candidate.least_room, stop.node == other.node);
    }
    Cost radius = near.empty() ? 0 : near.back().cost;
    CheapestLeg lowest(best.price);
    for (int k = 0; k < count; ++k) {
      const NearTask& other = *open_[k];
      // A task this much farther than the nearest seldom has a better leg.
      if (k == kMostNearTasksTried || other.cost > lowest.price() + 2 * open_[0]->cost) {
        radius = other.cost;
        break;
      }
      const LinkedStop& stop = routes_.stop(other.task);
      const Cost toll = penalty(stop.trip, candidate.load);
      const auto try_side = [&](int leg, int left, int beyond, Cost length) {
        const Cost rest = other.cost - length;
        const Cost limit = lowest.price() - toll - rest;
        // A leg whose other end is a nearer task has been tried already.
        if (D::kSearches && limit <= other.cost && routes_.is_task(beyond)) return;
        if (left == candidate.overlooked) return;
        const Cost change = rest + routes_.guess(candidate.node, routes_.stop(beyond).node);
        lefts_[leg] = left;
        lowest.offer(price(stop.trip, toll, change), leg);
      };
      try_side(2 * k, other.task, stop.next, stop.after);
      try_side(2 * k + 1, stop.previous, stop.previous, stop.before);
    }
    keep(candidate, lowest, best);
    return radius;
  }

  /// Lists the gaps and the touched trips' end legs that could cost less than `price`.
  int list_touched_legs(const Candidate& candidate, Cost radius, Cost price) {
    int count = 0;
    const auto fits = [&](int trip) { return routes_.trip(trip).room >= candidate.least_room; };
    for (const int left : state_.gaps) {
      const LinkedStop& stop = routes_.stop(left);
      lefts_[count] = left;
      count += both(fits(stop.trip), 2 * radius - stop.after < price);
    }
    const Surroundings& around = state_.around[candidate.node];
    const auto least = [&](const LinkedStop& marker, bool empty) {
      return (marker.node == around.depot && marker.node != kNone ? around.to_depot : 0) +
             (empty ? 0 : radius);
    };
    for (const int trip : state_.touched) {
      if (count + 2 > kMostLegs) break;
      const LinkedStop& head = routes_.stop(routes_.head(trip));
      const LinkedStop& tail = routes_.stop(routes_.tail(trip));
      const bool empty = routes_.trip(trip).size == 0;
      lefts_[count] = routes_.head(trip);
      count += both(fits(trip), least(head, empty) - head.after < price);
      lefts_[count] = tail.previous;
      count += both(fits(trip), least(tail, empty) - tail.before < price);
    }
    return count;
  }

  void try_touched_legs(const Candidate& candidate, Cost radius, Insertion& best) {
    const int count = list_touched_legs(candidate, radius, best.price);
    CheapestLeg lowest(best.price);
    for (int leg = 0; leg < count; ++leg) {
      const LinkedStop& stop = routes_.stop(lefts_[leg]);
      if (lefts_[leg] == candidate.overlooked || !state_.can_reach(stop.trip, candidate.node))
        continue;
      const Cost toll = penalty(stop.trip, candidate.load);
      const Cost limit = lowest.price() - toll + stop.after;
      const Cost before = reach(candidate.node, lefts_[leg], limit);
      const Cost change = before + reach(candidate.node, stop.next, limit - before) - stop.after;
      lowest.offer(price(stop.trip, toll, change), leg);
    }
    keep(candidate, lowest, best);
  }

  void try_new_trips(const Candidate& candidate, Insertion& best) {
    const Surroundings& around = state_.around[candidate.node];
    if (around.depot == kNone || !routes_.can_open_trip()) return;
    if (state_.alike) {
      if (2 * around.to_depot < best.price) try_new_trip(candidate, RouteLists::last_trip(0), best);
    } else if (around.to_depot < best.price) {
      for (const int trip : state_.touched) {
        try_new_trip(candidate, trip, best);
        if (routes_.trip(trip).next != kNone)
          try_new_trip(candidate, routes_.trip(trip).next, best);
      }
    }
  }

  void try_new_trip(const Candidate& candidate, int next, Insertion& best) {
    const Surroundings& around = state_.around[candidate.node];
    if (state_.agent_of(next).capacity < candidate.load) return;
    if (!state_.can_reach(next, candidate.node)) return;
    const LinkedStop& head = routes_.stop(routes_.head(next));
    const Cost before = routes_.distance(candidate.node, head.node);
    const Cost onward = routes_.distance(around.depot, routes_.stop(head.next).node);
    const Cost added = price(next, 0, before + around.to_depot + onward - head.after);
    if (added < best.price) best = {added, routes_.head(next), candidate.node, around.depot};
  }

  SearchState<D>& state_;
  Routes<D>& routes_;
  double load_for_cost_ = 0;
  std::array<int, kMostLegs> lefts_{};  ///< The stop that each leg under trial leaves.
  std::array<const NearTask*, kMostLegs / 2> open_{};  ///< Near tasks whose trips have room.
  std::vector<std::pair<std::int64_t, int>> keyed_;
};

}  // namespace gridtour::vrp
