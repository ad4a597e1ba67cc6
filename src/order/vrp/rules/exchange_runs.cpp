#include "order/vrp/rules/exchange_runs.hpp"

#include <algorithm>

namespace gridtour::vrp {

ExchangeRuns::ExchangeRuns(RuleState& state, const TieKeeper& ties)
    : state_(state), routes_(state.routes), ties_(ties) {
  const std::size_t kMostFollowers = T("FOLLOW", 10);
  const std::vector<Span>& windows = state.problem.windows();
  for (int task = 0; task < routes_.tasks(); ++task) {
    for (NearTask other : state.near[state.place_of(task)]) {
      if (!windows.empty() && windows[task].from > windows[other.task].to) continue;
      if (!routes_.is_symmetric()) other.cost = routes_.estimate(routes_.stop(task).node, other.node);
      followers_.push_back(other);
    }
    std::stable_sort(followers_.begin() + static_cast<std::ptrdiff_t>(starts_.back()),
                     followers_.end(),
                     [](const NearTask& a, const NearTask& b) { return a.cost < b.cost; });
    followers_.resize(std::min(followers_.size(), starts_.back() + kMostFollowers));
    starts_.push_back(followers_.size());
  }
}

bool ExchangeRuns::operator()(int a, Cost allowance) {
  const LinkedStop& from = routes_.stop(a);
  if (from.trip == kNoTrip) return false;
  const Turns& turns = routes_.model().turns();
  const int onward = routes_.stop(from.next).node;
  for (const NearTask& first : followers(a)) {
    if (first.cost >= from.after + allowance) break;
    const LinkedStop& joined = routes_.stop(first.task);
    const int b = joined.previous;
    if (joined.trip != from.trip || b == a || !routes_.is_task(b)) continue;
    const Cost open = from.after + allowance - first.cost + joined.before;
    for (const NearTask& second : followers(b)) {
      if (second.cost >= open) break;
      const LinkedStop& rejoined = routes_.stop(second.task);
      const int c = rejoined.previous;
      if (rejoined.trip != from.trip) continue;
      // The cuts must be met in the order a, b, c, if the trip is taken as a ring.
      const bool ab = turns[a] < turns[b];
      const bool bc = turns[b] < turns[c];
      const bool ca = turns[c] < turns[a];
      if (static_cast<int>(ab) + static_cast<int>(bc) + static_cast<int>(ca) != 2) continue;
      const Cost gain = open - second.cost + rejoined.before;
      if (routes_.estimate_into(routes_.stop(c).node, onward) >= gain) continue;
      if (!ca ? exchange(a, b, c) : !ab ? exchange(b, c, a) : exchange(c, a, b)) return true;
    }
  }
  return false;
}

bool ExchangeRuns::exchange(int x, int y, int z) {
  constexpr int kLongestRun = 500;
  const std::vector<Span>& windows = state_.problem.windows();
  if (!windows.empty() && windows[z].from > windows[routes_.stop(x).next].to) return false;
  if (ties_.binds_runs(x, y, z)) return false;
  int count = 1;
  int in_first = routes_.stop(x).next;
  for (int in_second = routes_.stop(y).next; in_first != y && in_second != z; ++count) {
    if (count == kLongestRun) return false;
    in_first = routes_.stop(in_first).next;
    in_second = routes_.stop(in_second).next;
  }
  run_.clear();
  routes_.remove(in_first == y ? x : y, count, run_);
  routes_.insert_run(run_, in_first == y ? z : x);
  return true;
}

}  // namespace gridtour::vrp
