#include "motion/traffic/safe_intervals.hpp"

#include <algorithm>
#include <utility>

#include "base/heap.hpp"

namespace gridtour::traffic {
namespace {

constexpr auto kHasLaterKey = [](const auto& a, const auto& b) { return a.first > b.first; };

}  // namespace

void SafeIntervalSearch::look_ahead() {
  const std::vector<Call>& calls = errand_->calls;
  outlooks_.assign(calls.size() + 1, {});
  if (errand_->end != kNone) {
    const std::span<const Stay> stays = reserved_->blocking(errand_->end);
    outlooks_.back() = {floor_.distances_to(errand_->end), 0,
                        stays.empty() ? 0 : stays.back().to + 1};
  }
  for (std::size_t k = calls.size(); k-- > 1;) {
    const Outlook& next = outlooks_[k + 1];
    const int onward = next.rest + (next.distances == nullptr ? 0 : next.distances[calls[k].cell]);
    outlooks_[k] = {floor_.distances_to(calls[k].cell), calls[k].service + onward,
                    std::max(next.soonest, calls[k].ends(calls[k].earliest) + onward)};
  }
}

std::optional<TimedPath> SafeIntervalSearch::find(const Errand& errand,
                                                  const Reservations& reserved, int most_ticks) {
  const std::size_t most_states = 2'000'000 + std::size_t{5} * floor_.least_ticks(errand);
  errand_ = &errand;
  reserved_ = &reserved;
  most_ticks_ = most_ticks;
  ++search_;
  look_ahead();
  queue_.clear();
  states_.assign(1, {errand.calls.front().cell});
  make_call(0, last_safe_tick(states_.front()));
  while (!queue_.empty() && states_.size() < most_states) {
    const int index = heap::pop(queue_, kHasLaterKey).second;
    const State state = states_[index];
    if (slot_of(state).tick < state.tick) continue;
    ++work_;
    const int last_safe = last_safe_tick(state);
    if (state.call < std::ssize(errand.calls)) {
      if (state.cell == errand.calls[state.call].cell) make_call(index, last_safe);
    } else if (last_safe == kForever && (errand.end == kNone || state.cell == errand.end)) {
      return path_to(index);
    }
    step_on(index, last_safe);
  }
  return std::nullopt;
}

int SafeIntervalSearch::last_safe_tick(const State& state) const {
  const std::span<const Stay> stays = reserved_->blocking(state.cell);
  return state.interval == std::ssize(stays) ? kForever : stays[state.interval].from - 1;
}

void SafeIntervalSearch::make_call(int index, int last_safe) {
  const State state = states_[index];
  const Call& call = errand_->calls[state.call];
  const int began = call.begins(state.tick);
  if (call.ends(began) > last_safe) return;
  offer({state.cell, state.interval, state.call + 1, call.ends(began), index, began});
}

void SafeIntervalSearch::step_on(int index, int last_safe) {
  const State state = states_[index];
  for (const int next : floor_.exits(state.cell)) {
    if (next == kNone) continue;
    const std::span<const Stay> stays = reserved_->blocking(next);
    auto interval =
        std::ranges::upper_bound(stays, state.tick + 1, {}, &Stay::from) - stays.begin();
    for (; interval <= std::ssize(stays); ++interval) {
      const int opens = interval == 0 ? 0 : stays[interval - 1].to + 1;
      if (opens > std::min(last_safe + 1, most_ticks_)) break;
      int tick = std::max(state.tick + 1, opens);
      if (floor_.is_dock(next)) {
        while (reserved_->swapper(state.cell, next, tick) != kNone) ++tick;
      } else if (tick == opens && stays[interval - 1].next == state.cell) {
        ++tick;
      }
      const int closes = interval == std::ssize(stays) ? kForever : stays[interval].from - 1;
      if (tick <= std::min(closes, last_safe + 1)) {
        offer({next, static_cast<int>(interval), state.call, tick, index});
      }
    }
  }
}

void SafeIntervalSearch::offer(const State& state) {
  const Outlook& outlook = outlooks_[state.call];
  const int left =
      outlook.rest + (outlook.distances == nullptr ? 0 : outlook.distances[state.cell]);
  const int done = std::max(state.tick + left, outlook.soonest);
  if (done > most_ticks_) return;
  if (2 * states_.size() > slots_.size()) grow();
  Slot& slot = slot_of(state);
  if (slot.tick <= state.tick) return;
  slot.tick = state.tick;
  // Among equals, the one that has least left goes first, then the one with fewest calls left.
  const std::uint64_t tie = (state.began == kNone ? 8 : 0) + random_.below(8);
  const std::uint64_t key =
      static_cast<std::uint64_t>(done) << 32 | static_cast<std::uint64_t>(left) << 4 | tie;
  heap::push(queue_, {key, static_cast<int>(states_.size())}, kHasLaterKey);
  states_.push_back(state);
}

SafeIntervalSearch::Slot& SafeIntervalSearch::slot_of(const State& state) {
  const std::uint64_t key =
      (static_cast<std::uint64_t>(state.call) * floor_.size() + state.cell) << 22 | state.interval;
  for (std::size_t index = key * 0x9e3779b97f4a7c15 >> 36;; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (slot.search != search_) slot = {key, kForever, search_};
    if (slot.key == key) return slot;
  }
}

void SafeIntervalSearch::grow() {
  slots_.assign(2 * slots_.size(), {});
  for (const State& state : std::span(states_).subspan(1)) {
    Slot& slot = slot_of(state);
    slot.tick = std::min(slot.tick, state.tick);
  }
}

TimedPath SafeIntervalSearch::path_to(int index) const {
  TimedPath path{std::vector<int>(states_[index].tick + 1),
                 std::vector<int>(errand_->calls.size())};
  for (auto until = path.cells.end(); index != kNone; index = states_[index].parent) {
    const State& state = states_[index];
    if (state.began != kNone) {
      path.steps[state.call - 1] = state.began;
    } else {
      std::fill(path.cells.begin() + state.tick, until, state.cell);
      until = path.cells.begin() + state.tick;
    }
  }
  return path;
}

}  // namespace gridtour::traffic
