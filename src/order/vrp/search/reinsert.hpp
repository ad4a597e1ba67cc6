// The recreate step of Christiaens and Vanden Berghe (2020): each removed task in turn goes where
// it costs least, but now and then a position is overlooked. This one is for models that do not
// judge positions; rules/placer.hpp is for those that do.
// Only legs at near tasks, the gaps, and the ends of the touched trips are tried, so the work does
// not grow with the problem.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "order/vrp/search/cheapest_leg.hpp"
#include "order/vrp/search/search_state.hpp"

namespace gridtour::vrp {

template <Distances D, RouteModel M>
class Reinsert {
 public:
  explicit Reinsert(SearchState<D, M>& state)
      : state_(state), routes_(state.routes), model_(routes_.model()) {}

  /// False, with tasks still removed, as soon as the energy would pass the ceiling.
  bool operator()(Cost ceiling) {
    order_removed();
    for (const int task : state_.removed) {
      const Cost allowance = ceiling - state_.energy();
      Choice best = best_choice(task, allowance, kNone);
      if (best.left != kNone && state_.chance(kBlinkChance)) {
        best = best_choice(task, allowance, best.left);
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
  static constexpr double kLargestFirst = 8.0 / 11;
  static constexpr double kFarthestFirst = 10.0 / 11;

  /// A task, at one of its places.
  struct Candidate {
    int task = 0;
    int node = 0;
    typename M::Demand demand;
    int overlooked = kNone;
  };

  struct Choice {
    Cost price = 0;
    int left = kNone;
    int node = 0;
    int depot = kNone;  ///< If set, the task gets a new trip, from the head `left` to this depot.
  };

  void order_removed() {
    std::vector<int>& removed = state_.removed;
    state_.random.shuffle(removed);
    const double draw = state_.random.fraction();
    if (draw < kRandomOrder || state_.problem.depots().empty()) return;
    const auto far = [&](int task) { return state_.around[routes_.stop(task).node].to_depot; };
    if (draw < kLargestFirst) {
      sort_removed([&](int task) { return -model_.size(task); });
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

  void insert(int task, Choice choice) {
    if (choice.depot != kNone) {
      const int trip = routes_.open_trip(routes_.stop(choice.left).trip, choice.depot);
      state_.touch(trip);
      choice.left = routes_.head(trip);
    }
    const LinkedStop& left = routes_.stop(choice.left);
    const Cost after = routes_.estimate(choice.node, routes_.stop(left.next).node);
    routes_.insert(task, choice.node, choice.left, routes_.estimate_into(left.node, choice.node),
                   after);
  }

  Choice best_choice(int task, Cost allowance, int overlooked) {
    return is_usual_ ? best_choice<true>(task, allowance, overlooked)
                     : best_choice<false>(task, allowance, overlooked);
  }

  /// `kUsual`: distances are symmetric and routes are not balanced, which spares each leg two
  /// tests.
  template <bool kUsual>
  Choice best_choice(int task, Cost allowance, int overlooked) {
    Choice best{.price = std::clamp(allowance + 1, -kDearest, kDearest)};
    const auto demand = model_.demand(
        model_.size(task), std::clamp<Cost>(allowance, 0, kMostPenalty * state_.typical_leg));
    const int last = state_.problem.place_starts()[task + 1];
    for (int place = state_.problem.place_starts()[task]; place < last; ++place) {
      const Candidate candidate{task, state_.problem.place_nodes()[place], demand, overlooked};
      const Cost radius = try_near_tasks<kUsual>(candidate, state_.near[place], best);
      try_touched_legs<kUsual>(candidate, radius, best);
      try_new_trips(candidate, best);
    }
    return best;
  }

  /// `measure(limit)`, a distance to or from a stop, or kDearest in place of one that is no use
  /// from `limit` up. Where distances are searched for, a far task is not worth the search either.
  template <class MeasureBelow>
  Cost reach(int stop, Cost limit, MeasureBelow measure) {
    if constexpr (!D::kSearches) return measure(kUnreachable);
    if (routes_.is_task(stop)) limit = std::min(limit, kFarthestSearch * state_.typical_leg);
    if (limit <= 0) return kDearest;
    const Cost cost = measure(limit);
    return cost < limit ? cost : kDearest;
  }

  /// 1 or 0, without a branch.
  static int both(bool a, bool b) { return static_cast<int>(a) & static_cast<int>(b); }

  template <bool kUsual>
  [[nodiscard]] Cost price(int trip, Cost penalty, Cost change) const {
    change = std::min(change, kDearest);
    return penalty + (kUsual ? change : state_.price(trip, change));
  }

  /// A bit for each near task that is served at its near place, in a trip that may take this one.
  /// A list passes kNearTasks by one node's tasks at most, so it fits.
  [[nodiscard]] std::uint64_t open_tasks(const Candidate& candidate,
                                         std::span<const NearTask> near) const {
    std::uint64_t open = 0;
    for (std::size_t k = near.size(); k-- > 0;) {
      const LinkedStop& stop = routes_.stop(near[k].task);
      open =
          2 * open + both(model_.may_take(stop.trip, candidate.demand), stop.node == near[k].node);
    }
    return open;
  }

  /// A cheap position is beside a near task, so the two legs at each are tried, nearest first.
  /// Returns the distance within which the legs at all tasks have been tried.
  template <bool kUsual>
  [[gnu::always_inline]] Cost try_near_tasks(const Candidate& candidate,
                                             std::span<const NearTask> near, Choice& best) {
    Cost radius = near.empty() ? 0 : near.back().cost;
    std::uint64_t open = open_tasks(candidate, near);
    if (open == 0) return radius;
    // A task this much farther than the nearest seldom has a better leg.
    const Cost margin = 2 * near[std::countr_zero(open)].cost;
    CheapestLeg lowest(best.price);
    for (int tried = 0; open != 0; open &= open - 1, ++tried) {
      const int k = std::countr_zero(open);
      if (tried == kMostNearTasksTried || near[k].cost > lowest.price() + margin) {
        radius = near[k].cost;
        break;
      }
      try_legs_at<kUsual>(near[k], candidate, 2 * k, lowest);
    }
    if (lowest.price() < best.price) {
      const int task = near[lowest.leg() / 2].task;
      const int previous = routes_.stop(task).previous;
      best = {lowest.price(), lowest.leg() % 2 == 0 ? task : previous, candidate.node};
    }
    return radius;
  }

  /// The legs after and before a near task, which get the numbers `leg` and `leg` + 1.
  template <bool kUsual>
  [[gnu::always_inline]] void try_legs_at(const NearTask& other, const Candidate& candidate,
                                          int leg, CheapestLeg& lowest) {
    const LinkedStop& stop = routes_.stop(other.task);
    const int node = candidate.node;
    const Cost penalty = model_.joining_penalty(stop.trip, candidate.demand);
    const bool is_symmetric = kUsual || routes_.is_symmetric();
    // Such a leg can only win if its other end is a nearer task, and then it has been tried.
    const auto is_hopeless = [&](int beyond, Cost length) {
      return D::kSearches && lowest.price() - penalty + length <= 2 * other.cost &&
             routes_.is_task(beyond);
    };
    if (other.task != candidate.overlooked && !is_hopeless(stop.next, stop.after)) {
      const Cost before = is_symmetric ? other.cost : routes_.estimate(stop.node, node);
      const Cost after = routes_.estimate(node, routes_.stop(stop.next).node);
      lowest.offer(price<kUsual>(stop.trip, penalty, before + after - stop.after), leg);
    }
    if (stop.previous != candidate.overlooked && !is_hopeless(stop.previous, stop.before)) {
      const int from = routes_.stop(stop.previous).node;
      const Cost before =
          is_symmetric ? routes_.estimate(node, from) : routes_.estimate(from, node);
      const Cost after = is_symmetric ? other.cost : routes_.estimate(node, stop.node);
      lowest.offer(price<kUsual>(stop.trip, penalty, before + after - stop.before), leg + 1);
    }
  }

  /// Lists the gaps and the touched trips' end legs that could cost less than `price`.
  int list_touched_legs(const Candidate& candidate, Cost radius, Cost price) {
    int count = 0;
    const auto fits = [&](int trip) { return model_.may_take(trip, candidate.demand); };
    for (const int left : state_.gaps) {
      const LinkedStop& stop = routes_.stop(left);
      lefts_[count] = left;
      count += both(fits(stop.trip), 2 * radius - stop.after < price);
    }
    const Surroundings& around = state_.around[candidate.node];
    const auto least = [&](const LinkedStop& marker, Cost depot_leg, bool empty) {
      return (marker.node == around.depot && marker.node != kNone ? depot_leg : 0) +
             (empty ? 0 : radius);
    };
    for (const int trip : state_.touched) {
      if (count + 2 > kMostLegs) break;
      const LinkedStop& head = routes_.stop(routes_.head(trip));
      const LinkedStop& tail = routes_.stop(routes_.tail(trip));
      const bool empty = routes_.trip(trip).size == 0;
      lefts_[count] = routes_.head(trip);
      count += both(fits(trip), least(head, around.from_depot, empty) - head.after < price);
      lefts_[count] = tail.previous;
      count += both(fits(trip), least(tail, around.to_depot, empty) - tail.before < price);
    }
    return count;
  }

  template <bool kUsual>
  void try_touched_legs(const Candidate& candidate, Cost radius, Choice& best) {
    const int count = list_touched_legs(candidate, radius, best.price);
    const int node = candidate.node;
    CheapestLeg lowest(best.price);
    for (int leg = 0; leg < count; ++leg) {
      const int left = lefts_[leg];
      const LinkedStop& stop = routes_.stop(left);
      if (left == candidate.overlooked || !state_.can_reach(stop.trip, node)) continue;
      const Cost penalty = model_.joining_penalty(stop.trip, candidate.demand);
      const Cost limit = lowest.price() - penalty + stop.after;
      if (D::kSearches && routes_.at_least(stop.node, node) >= limit) continue;
      const Cost before =
          reach(left, limit, [&](Cost most) { return routes_.below_into(stop.node, node, most); });
      const Cost after = reach(stop.next, limit - before, [&](Cost most) {
        return routes_.below(node, routes_.stop(stop.next).node, most);
      });
      lowest.offer(price<kUsual>(stop.trip, penalty, before + after - stop.after), leg);
    }
    if (lowest.price() < best.price) best = {lowest.price(), lefts_[lowest.leg()], node};
  }

  void try_new_trips(const Candidate& candidate, Choice& best) {
    const Surroundings& around = state_.around[candidate.node];
    if (around.depot == kNone || !routes_.can_open_trip()) return;
    if (state_.alike) {
      if (around.from_depot + around.to_depot < best.price) {
        try_new_trip(candidate, RouteLists::last_trip(0), best);
      }
    } else if (around.to_depot < best.price) {
      for (const int trip : state_.touched) {
        try_new_trip(candidate, trip, best);
        if (routes_.trip(trip).next != kNone)
          try_new_trip(candidate, routes_.trip(trip).next, best);
      }
    }
  }

  void try_new_trip(const Candidate& candidate, int next, Choice& best) {
    const Surroundings& around = state_.around[candidate.node];
    if (!model_.may_take_alone(routes_.trip(next).agent, candidate.demand)) return;
    if (!state_.can_reach(next, candidate.node)) return;
    const int left = routes_.head(next);
    const LinkedStop& head = routes_.stop(left);
    const Cost limit = best.price + head.after - around.to_depot;
    const Cost before = routes_.below_into(head.node, candidate.node, limit);
    if (before >= limit) return;
    const Cost onward = routes_.below(around.depot, routes_.stop(head.next).node, limit - before);
    if (before + onward >= limit) return;
    const Cost added = price<false>(next, 0, before + around.to_depot + onward - head.after);
    if (added < best.price) best = {added, left, candidate.node, around.depot};
  }

  SearchState<D, M>& state_;
  Routes<D, M>& routes_;
  M& model_;
  bool is_usual_ = routes_.is_symmetric() && state_.excess_weight == 0;
  std::array<int, kMostLegs> lefts_{};  ///< The stop that each leg under trial leaves.
  std::vector<std::pair<std::int64_t, int>> keyed_;
};

}  // namespace gridtour::vrp
