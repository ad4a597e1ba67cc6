#include "order/vrp/rules/placer.hpp"

#include <algorithm>

namespace gridtour::vrp {
namespace {

constexpr Cost kDearestWay = Cost{1} << 57;
constexpr int kNearTasksOfAPair = 10;
/// Every leg is tried where ties leave so few, and for a pair in so short a trip.
constexpr int kShortStretch = 24;
constexpr int kShortTrip = 30;
constexpr int kLegsAfterAPickup = 2;
constexpr int kMostDeliveryPlaces = 4;
constexpr int kSmallProblem = 1500;
/// The rules are asked about each stop that a load is carried past.
constexpr std::size_t kLongestCarry = 200;
constexpr int kMostPickupsTried = 40;

}  // namespace

Placer::Placer(RuleState& state)
    : state_(state),
      routes_(state.routes),
      model_(routes_.model()),
      problem_(state.problem),
      lister_(state),
      hops_(problem_.depots(),
            [this](int from, int to, Cost limit) { return routes_.below(from, to, limit); }),
      deliveries_(problem_.ties().has_pairs() ? routes_.head(routes_.trip_slots()) : 0),
      known_deliveries_(static_cast<int>(deliveries_.size())) {}

bool Placer::find(int task, const Limits& limits, Cost allowance, int far_legs) {
  const Ties& ties = problem_.ties();
  Size size = ties.order(task) == kNone ? model_.size(task) : 0;
  for (const int mate : ties.order_mates(task))
    size += routes_.is_placed(mate) ? 0 : model_.size(mate);
  demand_ = model_.demand(size, 0);
  best_.price = std::min(allowance + 1, kDearestWay);
  best_.left = kNone;
  first_.task = task;
  delivery_.task = ties.partner(task);
  const std::vector<int>& starts = problem_.place_starts();
  const auto try_all_places = [&](int most_far) {
    for (int place = starts[task]; place < starts[task + 1]; ++place) {
      if (delivery_.task == kNone) {
        try_places(place, kNone, limits, most_far);
        continue;
      }
      const int count = static_cast<int>(problem_.places(delivery_.task).size());
      const int offset = count > kMostDeliveryPlaces ? state_.random.below(count) : 0;
      for (int k = 0; k < std::min(count, kMostDeliveryPlaces); ++k) {
        try_places(place, starts[delivery_.task] + (offset + k) % count, limits, most_far);
      }
    }
  };
  try_all_places(0);
  // A small fleet can spare no agent for a request that fits elsewhere.
  const bool takes_an_agent = best_.left != kNone && model_.is_idle(routes_.agent_at(best_.left));
  if (far_legs > 0 &&
      (best_.left == kNone || (takes_an_agent && routes_.tasks() <= kSmallProblem))) {
    try_all_places(far_legs);
  }
  return best_.left != kNone;
}

void Placer::try_places(int place, int delivery_place, const Limits& limits, int far_legs) {
  const bool is_pair = delivery_place != kNone;
  first_.node = problem_.place_nodes()[place];
  if (is_pair) {
    delivery_.node = problem_.place_nodes()[delivery_place];
    if (state_.around[delivery_.node].region != state_.around[first_.node].region) return;
    lister_.begin({}, demand_, first_.node);
    lister_.add_near(delivery_place, kNearTasksOfAPair, 0);
    lister_.add_touched(0);
    near_deliveries_.assign(lister_.legs().begin(), lister_.legs().end());
  }
  lister_.begin(limits, demand_, first_.node);
  // The agent whose last trip is tried, though none of its stops may be near.
  const int guest = limits.agent == kNone ? idle_agent() : limits.agent;
  if (far_legs > 0) {
    list_far_legs(limits, far_legs);
  } else if (!lister_.add_within_limits(kShortStretch)) {
    if (is_pair) {
      lister_.add_near(place, kNearTasksOfAPair, kShortTrip);
      lister_.add_near(delivery_place, kNearTasksOfAPair / 2, kShortTrip);
    } else {
      try_near(place);
    }
    lister_.add_touched(is_pair ? kShortTrip : 0);
    if (guest != kNone) {
      lister_.add(routes_.head(routes_.route(guest).first_trip));
      lister_.add(routes_.stop(routes_.tail(RouteLists::last_trip(guest))).previous);
    }
  }
  is_pair ? try_pair() : try_legs();

  if (problem_.depots().empty() || limits.trip != kNone) return;
  const bool may_hop = problem_.has(Feature::range);
  if (far_legs > 0) {
    for (const int trip : far_trips_) try_new_trip(trip, may_hop);
    return;
  }
  if (state_.around[is_pair ? delivery_.node : first_.node].to_depot >= best_.price) return;
  if (guest != kNone) try_new_trip(RouteLists::last_trip(guest), may_hop);
  for (const int trip : state_.touched) {
    try_new_trip(trip, may_hop);
    if (routes_.trip(trip).next != kNone) try_new_trip(routes_.trip(trip).next, may_hop);
  }
}

/// Routes are listed from their ends, where a first plan has room.
void Placer::list_far_legs(const Limits& limits, int most) {
  far_trips_.clear();
  const int offset = limits.agent == kNone ? state_.random.below(routes_.agents()) : limits.agent;
  for (int k = 0; k < (limits.agent == kNone ? routes_.agents() : 1) && most > 0; ++k) {
    for (int trip = RouteLists::last_trip((offset + k) % routes_.agents());
         trip != kNone && most > 0; trip = routes_.trip(trip).previous) {
      far_trips_.push_back(trip);
      for (int at = routes_.tail(trip); at != routes_.head(trip) && most > 0; --most) {
        lister_.add(at = routes_.stop(at).previous);
      }
    }
  }
}

int Placer::idle_agent() {
  if (model_.agents_used() == routes_.agents()) return kNone;
  const int nearest = state_.around[first_.node].agent;
  if (nearest != kNone && nearest < routes_.agents() && model_.is_idle(nearest)) return nearest;
  do {
    if (++idle_cursor_ == routes_.agents()) idle_cursor_ = 0;
  } while (!model_.is_idle(idle_cursor_));
  return idle_cursor_;
}

Placer::Detour Placer::detour(Visit visit, int left) {
  const LinkedStop& stop = routes_.stop(left);
  if (!suits_windows(visit.task, left)) return {left};
  const int right = routes_.stop(stop.next).node;
  // Most of these legs are far apart, and are not worth a place in the cache of distances.
  const bool is_rough = routes_.distances().searches();
  const Cost before = is_rough ? routes_.at_least(stop.node, visit.node)
                               : routes_.estimate_into(stop.node, visit.node);
  const Cost after =
      is_rough ? routes_.at_least(visit.node, right) : routes_.estimate(visit.node, right);
  return {left, before, after, std::min(before + after - stop.after, kUnreachable)};
}

bool Placer::judge(Visit visit, Detour& way, Cost limit) {
  if (way.penalty != kNone) return way.change + way.penalty < limit;
  const LinkedStop& stop = routes_.stop(way.left);
  const auto keeps_rules = [&] {
    const Event event = problem_.event(visit.task, way.before);
    way.penalty = model_.penalty_of({way.left, {&event, 1}, way.after, stop.next, way.change},
                                    delivery_.task != kNone);
    return way.change + way.penalty < limit;
  };
  if (!keeps_rules()) return false;
  if (!routes_.distances().searches()) return true;
  // The limit of a half must suit every other half that it may be tried with.
  const Cost most = std::max(limit, best_.price) + stop.after;
  way.before = routes_.below_into(stop.node, visit.node, most - way.after);
  way.after = routes_.below(visit.node, routes_.stop(stop.next).node, most - way.before);
  const Cost estimated = way.change;
  way.change = way.before + way.after < most ? way.before + way.after - stop.after : kUnreachable;
  return way.change == estimated || (way.change < limit && keeps_rules());
}

void Placer::offer(Detour way) {
  const int trip = routes_.stop(way.left).trip;
  if (state_.price(trip, way.change) >= best_.price || !judge(first_, way, best_.price)) return;
  const Cost price = state_.price(trip, way.change) + way.penalty;
  if (!wins(price)) return;
  best_.price = price;
  best_.left = way.left;
  best_.visits.assign(1, first_);
  best_.delivery_left = kNone;
}

/// Those of the listed legs that may be the best, the cheapest first.
void Placer::list_detours() {
  detours_.clear();
  for (const int left : lister_.legs()) {
    if (const Detour way = detour(first_, left); way.change < best_.price) detours_.push_back(way);
  }
  std::ranges::sort(detours_, {},
                    [](const Detour& way) { return std::pair(way.change, way.left); });
}

void Placer::try_legs() {
  list_detours();
  for (const Detour& way : detours_) offer(way);
}

// Near tasks come nearest first, so a leg that has not been tried has both ends at least this far.
void Placer::try_near(int place) {
  const bool is_symmetric = routes_.is_symmetric();
  const int node = first_.node;
  const auto try_leg = [&](int left, Cost before, Cost after) {
    const Cost change = before + after - routes_.stop(left).after;
    if (change < best_.price && suits_windows(first_.task, left) && lister_.claim(left)) {
      offer({left, before, after, change});
    }
  };
  for (const NearTask& other : state_.near[place]) {
    const LinkedStop& stop = routes_.stop(other.task);
    const Cost shortest = 2 * other.cost - best_.price;
    if (std::max(stop.before, stop.after) <= shortest || !model_.may_take(stop.trip, demand_) ||
        stop.node != other.node) {
      continue;
    }
    // An estimate depends on those before it, and compilers evaluate arguments in different orders.
    if (stop.after > shortest) {
      const Cost after = routes_.estimate(node, routes_.stop(stop.next).node);
      try_leg(other.task, is_symmetric ? other.cost : routes_.estimate(stop.node, node), after);
    }
    if (stop.before > shortest) {
      const Cost after = is_symmetric ? other.cost : routes_.estimate(node, stop.node);
      try_leg(stop.previous, routes_.estimate_into(routes_.stop(stop.previous).node, node), after);
    }
  }
}

Placer::Detour& Placer::delivery_detour(int left) {
  if (known_deliveries_.add(left)) deliveries_[left] = detour(delivery_, left);
  return deliveries_[left];
}

void Placer::try_pair() {
  known_deliveries_.clear();
  list_detours();
  for (const int left : near_deliveries_) delivery_detour(left);
  std::ranges::sort(near_deliveries_, {},
                    [&](int left) { return std::pair(deliveries_[left].change, left); });
  const Turns& turns = model_.turns();
  int tried = 0;
  for (Detour& pickup : detours_) {
    if (pickup.change >= best_.price || (tried > kMostPickupsTried && best_.left != kNone)) return;
    if (!judge(first_, pickup, best_.price)) continue;
    ++tried;
    visits_ = {first_, delivery_};
    try_visits(pickup.left);
    const int trip = routes_.stop(pickup.left).trip;
    int walked = routes_.trip(trip).size <= kShortTrip ? kShortTrip : kLegsAfterAPickup;
    int at = routes_.stop(pickup.left).next;
    while (routes_.is_task(at) && walked > 0 && try_delivery(pickup, at)) {
      at = routes_.stop(at).next;
      --walked;
    }
    if (!routes_.is_task(at) && routes_.trip(trip).next != kNone) {
      try_delivery(pickup, routes_.head(routes_.trip(trip).next));
    }
    if (walked > 0) continue;
    std::int64_t farthest = turns[routes_.tail(RouteLists::last_trip(routes_.trip(trip).agent))];
    for (const int left : near_deliveries_) {
      if (pickup.change + deliveries_[left].change >= best_.price) break;
      if (routes_.agent_at(left) == routes_.trip(trip).agent && turns[left] > turns[pickup.left] &&
          turns[left] < farthest && !try_delivery(pickup, left)) {
        farthest = turns[left];
      }
    }
  }
}

bool Placer::try_delivery(const Detour& pickup, int left) {
  Detour& delivery = delivery_detour(left);
  const Cost limit = best_.price - pickup.change;
  if (delivery.change >= limit || !judge(delivery_, delivery, limit)) return true;
  const Cost change = pickup.change + delivery.change;
  Cost price = state_.price(routes_.stop(left).trip, change);
  if (price + std::max(pickup.penalty, delivery.penalty) >= best_.price) return true;
  if (model_.has_rules()) {
    events_.assign(1, problem_.event(first_.task, pickup.before));
    for (int at = pickup.left; at != left; at = routes_.next_in_route(at)) {
      const LinkedStop& stop = routes_.stop(at);
      if (at == routes_.tail(stop.trip)) continue;
      if (events_.size() == kLongestCarry) return false;
      const Cost leg = at == pickup.left ? pickup.after : stop.after;
      events_.push_back(routes_.is_task(stop.next) ? problem_.event(stop.next, leg)
                                                   : Event{Event::Kind::reach_depot, kNone, leg});
    }
    events_.push_back(problem_.event(delivery_.task, delivery.before));
    price +=
        model_.penalty_of({pickup.left, events_, delivery.after, routes_.stop(left).next, change});
    if (price >= kUnreachable / 2) return false;
  }
  if (!wins(price)) return true;
  best_.price = price;
  best_.left = pickup.left;
  best_.visits = {first_, delivery_};
  best_.delivery_left = left;
  return true;
}

void Placer::try_visits(int left) {
  const LinkedStop& stop = routes_.stop(left);
  const int right = routes_.stop(stop.next).node;
  Cost price = kUnreachable;
  for (const bool is_exact : {false, true}) {
    const Cost most = best_.price + stop.after;
    Cost length = 0;
    int here = stop.node;
    const auto walk_to = [&](int node) {
      const int from = std::exchange(here, node);
      const Cost leg =
          is_exact ? routes_.below(from, node, most - length) : routes_.estimate(from, node);
      length += leg;
      return leg;
    };
    events_.clear();
    for (const auto& [task, node] : visits_) {
      const Cost leg = walk_to(node);
      if (length >= most) return;
      events_.push_back(task == kNone ? Event{Event::Kind::reach_depot, kNone, leg}
                                      : problem_.event(task, leg));
    }
    const Cost last = walk_to(right);
    if (length >= most) return;
    const Cost change = length - stop.after;
    price = state_.price(stop.trip, change) +
            model_.penalty_of({left, events_, last, stop.next, change});
    if (price >= best_.price) return;
    if (!routes_.distances().searches()) break;
  }
  if (!wins(price)) return;
  best_.price = price;
  best_.left = left;
  best_.visits = visits_;
  best_.delivery_left = kNone;
}

void Placer::try_new_trip(int next, bool may_hop) {
  const int agent = routes_.trip(next).agent;
  if (!model_.may_take_alone(agent, demand_) || !state_.can_reach(next, first_.node) ||
      !lister_.is_within_limits(agent, routes_.head(next))) {
    return;
  }
  visits_.assign(1, first_);
  if (delivery_.task != kNone) visits_.push_back(delivery_);
  visits_.push_back({kNone, state_.around[visits_.back().node].depot});
  if (visits_.back().node == kNone) return;
  const Cost before = best_.price;
  try_visits(routes_.head(next));
  if (delivery_.task != kNone && problem_.has(Feature::range)) {
    visits_ = {first_, {kNone, state_.around[first_.node].depot}, delivery_};
    if (visits_[1].node != kNone) try_visits(routes_.head(next));
  } else if (best_.price == before && problem_.has(Feature::dead_ends)) {
    // The nearest depot may lead nowhere.
    visits_.back().node = state_.random.pick(problem_.depots());
    try_visits(routes_.head(next));
  }
  for (const bool charges_between : {false, true}) {
    if (!may_hop || best_.price < before || (charges_between && delivery_.task == kNone)) return;
    if (plan_hops(next, charges_between)) try_visits(routes_.head(next));
  }
}

bool Placer::plan_hops(int next, bool charges_between) {
  const double range = state_.agent_of(next).range;
  const LinkedStop& head = routes_.stop(routes_.head(next));
  const auto here = [&] { return visits_.empty() ? head.node : visits_.back().node; };
  const auto charge_near = [&](int node, bool is_direct) {
    const int depot = state_.around[node].depot;
    if (depot == kNone || (!is_direct && !hops_.append(here(), depot, range, visits_)))
      return false;
    if (is_direct || depot != here()) visits_.push_back({kNone, depot});
    return true;
  };
  visits_.clear();
  if (!charge_near(first_.node, false)) return false;
  visits_.push_back(first_);
  if (charges_between && !(charge_near(first_.node, true) && charge_near(delivery_.node, false))) {
    return false;
  }
  if (delivery_.task != kNone) visits_.push_back(delivery_);
  if (!charge_near(here(), true)) return false;
  const int onward = routes_.stop(head.next).node;
  return routes_.is_task(head.next) ? charge_near(onward, false)
                                    : hops_.append(here(), onward, range, visits_);
}

void Placer::lay_hops(int agent) {
  const CompiledAgent& own = problem_.agents()[agent];
  best_.visits.clear();
  if (!hops_.append(own.start, own.end, own.range, best_.visits) || best_.visits.empty()) return;
  best_.left = routes_.head(RouteLists::last_trip(agent));
  best_.delivery_left = kNone;
  take();
}

bool Placer::take() {
  const int next = routes_.stop(best_.left).trip;
  int left = best_.left;
  const auto is_depot = [](const Visit& visit) { return visit.task == kNone; };
  for (auto visit = best_.visits.begin(); visit != best_.visits.end(); ++visit) {
    if (visit == best_.visits.begin() || is_depot(visit[-1])) {
      if (const auto depot = std::find_if(visit, best_.visits.end(), is_depot);
          depot != best_.visits.end()) {
        if (!routes_.can_open_trip()) return false;
        left = routes_.head(routes_.open_trip(next, depot->node));
        state_.touch(routes_.stop(left).trip);
      } else if (visit != best_.visits.begin()) {
        left = routes_.head(next);
      }
    }
    if (is_depot(*visit)) continue;
    if (best_.delivery_left != kNone && visit != best_.visits.begin()) left = best_.delivery_left;
    const LinkedStop& stop = routes_.stop(left);
    const Cost before = routes_.below_into(stop.node, visit->node, kUnreachable);
    const int right = routes_.stop(stop.next).node;
    const bool is_followed =
        best_.delivery_left == kNone && visit + 1 != best_.visits.end() && !is_depot(visit[1]);
    routes_.insert(visit->task, visit->node, left, before,
                   is_followed ? 0 : routes_.distance(visit->node, right));
    left = visit->task;
  }
  return true;
}

}  // namespace gridtour::vrp
