#include "order/vrp/rules/exchange_runs.hpp"

#include <algorithm>

namespace gridtour::vrp {

ExchangeRuns::ExchangeRuns(RuleState& state, const TieKeeper& ties)
    : state_(state),
      routes_(state.routes),
      ties_(ties),
      fixed_(routes_.head(routes_.trip_slots())) {
  constexpr std::size_t kMostFollowers = 10;
  const std::vector<Span>& windows = state.problem.windows();
  for (int task = 0; task < routes_.tasks(); ++task) {
    for (NearTask other : state.near[state.place_of(task)]) {
      if (!windows.empty() && windows[task].from > windows[other.task].to) continue;
      if (!routes_.is_symmetric())
        other.cost = routes_.estimate(routes_.stop(task).node, other.node);
      followers_.push_back(other);
    }
    std::stable_sort(followers_.begin() + static_cast<std::ptrdiff_t>(starts_.back()),
                     followers_.end(),
                     [](const NearTask& a, const NearTask& b) { return a.cost < b.cost; });
    followers_.resize(std::min(followers_.size(), starts_.back() + kMostFollowers));
    starts_.push_back(followers_.size());
  }
}

bool ExchangeRuns::operator()(int task, Cost allowance) {
  constexpr int kLongestChain = 6;
  if (!routes_.is_placed(task)) return false;
  fixed_.clear();
  for (int depth = 0; depth < kLongestChain && routes_.is_task(task); ++depth) {
    const Exchange next = best_from(task, allowance, depth + 1 < kLongestChain);
    if (next.open == kNone || !make(next)) break;
    if (next.gain > 0) return true;
    allowance = next.gain;
    task = next.open;
  }
  if (routes_.stop_edits() > 0) routes_.undo();
  return false;
}

ExchangeRuns::Exchange ExchangeRuns::best_from(int a, Cost allowance, bool may_lose) {
  const LinkedStop& from = routes_.stop(a);
  const Turns& turns = routes_.model().turns();
  const int onward = routes_.stop(from.next).node;
  Exchange best;
  Cost most = may_lose ? 0 : kUnreachable;
  for (const NearTask& first : followers(a)) {
    if (first.cost >= from.after + allowance) break;
    const LinkedStop& joined = routes_.stop(first.task);
    const int b = joined.previous;
    if (joined.trip != from.trip || b == a || !routes_.is_task(b) || fixed_.has(b)) continue;
    const Cost open = from.after + allowance - first.cost + joined.before;
    for (const NearTask& second : followers(b)) {
      if (second.cost >= open) break;
      const LinkedStop& rejoined = routes_.stop(second.task);
      const int c = rejoined.previous;
      if (rejoined.trip != from.trip || fixed_.has(c)) continue;
      // The cuts must be met in the order a, b, c, if the trip is taken as a ring.
      const bool ab = turns[a] < turns[b];
      const bool bc = turns[b] < turns[c];
      const bool ca = turns[c] < turns[a];
      if (static_cast<int>(ab) + static_cast<int>(bc) + static_cast<int>(ca) != 2) continue;
      const Cost promise = open - second.cost + rejoined.before;
      const Cost closing = routes_.estimate_into(routes_.stop(c).node, onward);
      if (closing >= promise && (promise <= most || closing >= kUnreachable)) continue;
      const Exchange exchange{!ca   ? std::array{a, b, c}
                              : !ab ? std::array{b, c, a}
                                    : std::array{c, a, b},
                              c, promise - closing};
      if (!is_allowed(exchange)) continue;
      if (exchange.gain > 0) return exchange;
      best = exchange;
      most = promise;
    }
  }
  return best;
}

bool ExchangeRuns::is_allowed(const Exchange& exchange) const {
  const auto [x, y, z] = exchange.cuts;
  const std::vector<Span>& windows = state_.problem.windows();
  if (!windows.empty() && windows[z].from > windows[routes_.stop(x).next].to) return false;
  return !ties_.binds_runs(x, y, z);
}

bool ExchangeRuns::make(const Exchange& exchange) {
  constexpr int kLongestRun = 500;
  const auto [x, y, z] = exchange.cuts;
  for (const int cut : exchange.cuts) {
    if (cut != exchange.open) fixed_.add(cut);
  }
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
