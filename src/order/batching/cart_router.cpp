#include "order/batching/cart_router.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace gridtour::batching {

Length CartRouter::length_of(std::span<const Call> tour) const {
  Length length = 0;
  int here = 0;
  for (const Call& call : tour) length += legs_(std::exchange(here, call.point), call.point);
  return length + legs_(here, 0);
}

void CartRouter::remove(const Cart& from, std::span<const int> orders, Cart& to) const {
  const int first = orders.empty() ? kNone : orders.front();
  const int last = orders.empty() ? kNone : orders.back();
  to.tour.resize(from.tour.size());
  std::size_t count = 0;
  for (const Call& call : from.tour) {
    to.tour[count] = call;
    count += static_cast<std::size_t>(call.order != first) &
             static_cast<std::size_t>(call.order != last);
  }
  to.tour.resize(count);
  to.length = length_of(to.tour);
}

void CartRouter::insert(int order, Cart& cart, Length limit) const {
  for (const Pick& pick : problem_.orders[order].picks) {
    if (cart.length > limit) return;
    insert(pick, order, cart);
  }
}

void CartRouter::insert(const Pick& pick, int order, Cart& cart) const {
  constexpr std::int64_t kPositions = 1 << 24;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();  // With the position below it.
  int chosen = 0;
  for (const int point : pick.points) {
    const std::int64_t before = least;
    const std::int16_t* onward = legs_.row(point);
    int here = 0;
    std::int64_t position = 0;
    const auto try_before = [&](int next) {
      const Length there = legs_.is_symmetric ? onward[here] : legs_(here, point);
      least = std::min(least, (there + onward[next] - legs_(here, next)) * kPositions + position++);
      here = next;
    };
    for (const Call& call : cart.tour) try_before(call.point);
    try_before(0);
    if (least < before) chosen = point;
  }
  cart.tour.insert(cart.tour.begin() + (least & (kPositions - 1)), {chosen, order, &pick});
  cart.length += static_cast<Length>(least >> 24);
}

void CartRouter::wake(int point) {
  if (std::exchange(is_awake_[point], 1) == 0) awake_.push_back(point);
}

void CartRouter::polish(Cart& cart, const Cart& old) {
  const auto for_each_leg = [](const Cart& own, auto leg) {
    int here = 0;
    for (const Call& call : own.tour) {
      if (call.point != here) leg(std::exchange(here, call.point), call.point);
    }
    leg(here, 0);
  };
  for_each_leg(old, [&](int from, int to) { old_nexts_[from] = to; });
  for_each_leg(cart, [&](int from, int to) {
    if (old_nexts_[from] == to) return;
    wake(from);
    if (legs_.is_symmetric) wake(to);
  });
  for_each_leg(old, [&](int from, int /*to*/) { old_nexts_[from] = kNone; });
  while (!awake_.empty()) {
    const int point = awake_.back();
    awake_.pop_back();
    is_awake_[point] = 0;
    if (!improve_at(point, false, cart) && legs_.is_symmetric) improve_at(point, true, cart);
  }
}

bool CartRouter::improve_at(int point, bool backwards, Cart& cart) {
  const auto size = static_cast<int>(cart.tour.size()) + 1;
  points_.resize(2 * size + 1);
  points_[0] = 0;
  int start = 0;  // The last call at the point.
  for (int k = 1; k < size; ++k) {
    points_[k] = cart.tour[backwards ? size - 1 - k : k - 1].point;
    if (points_[k] == point) start = k;
  }
  std::copy_n(points_.begin(), size, points_.begin() + size);
  const int* ring = &points_[start];
  const std::int16_t* from_start = legs_.row(ring[0]);
  const Length removed = from_start[ring[1]];
  const auto leg = [&](int a, int b) { return legs_(ring[a], ring[b]); };
  afters_.clear();
  const auto make = [&](int j, int k, bool reverses_first, bool reverses_second, bool swaps) {
    for (const int cut : {0, j, k}) {
      wake(ring[cut]);
      wake(ring[cut + 1]);
    }
    ring_.assign(1, Call{});
    backwards ? ring_.insert(ring_.end(), cart.tour.rbegin(), cart.tour.rend())
              : ring_.insert(ring_.end(), cart.tour.begin(), cart.tour.end());
    std::rotate(ring_.begin(), ring_.begin() + start, ring_.end());
    rejoin(j, k, reverses_first, reverses_second, swaps, cart);
    return true;
  };
  for (int x = 2; x < size; ++x) {
    // As in any sequential move, the first new leg must be shorter than the one it replaces.
    const Length gain = removed - from_start[ring[x]];
    if (gain <= 0) continue;
    for (int k = static_cast<int>(afters_.size()); k < size; ++k) afters_.push_back(leg(k, k + 1));
    const Length open_before = gain + afters_[x - 1];
    const Length open_after = gain + afters_[x];
    if (legs_.is_symmetric && open_after > leg(1, x + 1)) return make(x, x, true, false, false);
    for (int k = x; k < size; ++k) {
      const Length open = open_before + afters_[k];
      if (open > leg(x - 1, k + 1) + (legs_.is_symmetric ? leg(1, k) : leg(k, 1))) {
        return make(x - 1, k, false, false, true);
      }
      if (!legs_.is_symmetric) continue;
      if (open > leg(x - 1, k) + leg(1, k + 1)) return make(x - 1, k, true, false, true);
      if (k > x && open_after + afters_[k] > leg(1, k) + leg(x + 1, k + 1)) {
        return make(x, k, true, true, false);
      }
    }
    for (int j = 1; j < x && legs_.is_symmetric; ++j) {
      if (open_after + afters_[j] > leg(1, j + 1) + leg(x + 1, j))
        return make(j, x, false, true, true);
    }
  }
  return false;
}

void CartRouter::rejoin(int j, int k, bool reverses_first, bool reverses_second, bool swaps,
                        Cart& cart) {
  const auto middle = ring_.begin() + j + 1;
  const auto end = ring_.begin() + k + 1;
  if (reverses_first) std::reverse(ring_.begin() + 1, middle);
  if (reverses_second) std::reverse(middle, end);
  if (swaps) std::rotate(ring_.begin() + 1, middle, end);
  const auto depot = std::ranges::find(ring_, nullptr, &Call::pick);
  std::copy(ring_.begin(), depot, std::copy(depot + 1, ring_.end(), cart.tour.begin()));
  cart.length = length_of(cart.tour);
}

void CartRouter::kick(Cart& cart, int kicks, Random& random) {
  constexpr int kMostReinserted = 6;
  const auto size = std::ssize(cart.tour);
  Cart trial = cart;
  for (; kicks > 0 && size > 1; --kicks) {
    trial.tour = cart.tour;
    if (random.below(2) == 0) {
      std::array cuts{random.below(size + 1), random.below(size + 1), random.below(size + 1),
                      random.below(size + 1)};
      std::ranges::sort(cuts);
      const auto at = [&](int cut) { return trial.tour.begin() + cuts[cut]; };
      const auto middle = std::rotate(at(0), at(2), at(3));
      std::rotate(at(0) + (cuts[3] - cuts[2]), middle + (cuts[1] - cuts[0]), at(3));
      trial.length = length_of(trial.tour);
    } else {
      // This also chooses their places anew.
      const int first = random.below(size);
      const int last =
          first + 1 + random.below(std::min<std::ptrdiff_t>(kMostReinserted, size - first));
      std::vector<Call> calls(trial.tour.begin() + first, trial.tour.begin() + last);
      trial.tour.erase(trial.tour.begin() + first, trial.tour.begin() + last);
      trial.length = length_of(trial.tour);
      random.shuffle(calls);
      for (const Call& call : calls) insert(*call.pick, call.order, trial);
    }
    polish(trial, cart);
    if (trial.length > cart.length || (problem_.allows && !problem_.allows(trial.tour))) continue;
    cart.tour.swap(trial.tour);
    cart.length = trial.length;
  }
}

}  // namespace gridtour::batching
