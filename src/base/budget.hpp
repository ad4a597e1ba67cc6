#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <thread>

#include "base/workers.hpp"

namespace gridtour {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

inline Clock::time_point seconds_from_now(double seconds) {
  const std::chrono::duration<double> wait(std::min(seconds, 1e9));
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
}

/// A time limit may be passed by a tenth, and by this many seconds, to finish a first plan.
inline constexpr double kOverrunSeconds = 0.2;

inline bool is_overrun(double seconds, double limit) {
  return seconds > 1.1 * limit + kOverrunSeconds;
}

inline constexpr const char* kOverrunWarning =
    "the time limit was overrun: it is too short to read this job and write a first plan";

/// What a method may spend. With no deadline it must count its work and never read the clock to
/// decide anything, so that its result depends on the seed alone, not on speed or thread count.
struct Budget {
  /// How good the work is so far, in its own units; absent where that is not known.
  using Figure = std::optional<std::int64_t>;

  std::uint64_t seed = 1;
  Workers* workers = &Workers::alone();
  std::optional<Clock::time_point> deadline{};
  const std::atomic<bool>* stop = nullptr;
  std::function<void(Figure cost, Figure bound)> listener{};
  double grace = kOverrunSeconds / 2;  ///< The seconds past the deadline that a first plan may use.

  [[nodiscard]] bool interrupted() const {
    return stop != nullptr && stop->load(std::memory_order_relaxed);
  }
  /// Time is up, or the user has asked to stop. Any thread may ask.
  [[nodiscard]] bool spent() const {
    return interrupted() || (deadline && Clock::now() >= *deadline);
  }
  /// Whether work that a good first plan needs, and that takes this long, may still begin.
  [[nodiscard]] bool affords(double seconds) const {
    constexpr double kInstant = 2e-4;
    return seconds < kInstant ||
           (!interrupted() && (!deadline || seconds_since(*deadline) + seconds < grace));
  }
  /// The same budget, spent only when its grace is too.
  [[nodiscard]] Budget with_grace() const {
    Budget whole = *this;
    if (deadline) whole.deadline = seconds_from_now(grace - seconds_since(*deadline));
    whole.grace = 0;
    return whole;
  }
  /// 0 if there is no deadline.
  [[nodiscard]] double seconds_left() const {
    return deadline ? std::max(0.0, -seconds_since(*deadline)) : 0;
  }
  /// The same budget, with this share of the time that is left.
  [[nodiscard]] Budget share(double fraction) const {
    Budget part = *this;
    if (seconds_left() > 0) part.deadline = seconds_from_now(fraction * seconds_left());
    return part;
  }
  /// The same budget, for work whose own costs and bounds are not the job's.
  [[nodiscard]] Budget quiet() const {
    Budget part = *this;
    if (listener)
      part.listener = [shown = listener](auto /*cost*/, auto /*bound*/) { shown({}, {}); };
    return part;
  }
  /// Shows progress. Call it at least a few times a second, from the thread that was handed the
  /// budget: Python notices Ctrl-C here.
  void report(Figure cost = {}, Figure bound = {}) const {
    if (listener) listener(cost, bound);
  }
};

/// Runs `task(index, worker)` for each index until the budget is spent. Returns whether all ran.
template <class Task>
bool for_each_within(const Budget& budget, int tasks, Task&& task) {
  std::atomic<bool> is_whole = true;
  budget.workers->for_each(tasks, [&](int index, int worker) {
    if (worker == 0) budget.report();
    if (is_whole && !budget.spent()) {
      task(index, worker);
    } else {
      is_whole = false;
    }
  });
  return is_whole;
}

/// When to cut short work whose result is promised, such as a walk in the given order: only once
/// the grace is spent, and never if it is done within `least` seconds. Any thread may ask.
class Cutoff {
 public:
  Cutoff(const Budget& budget, double least)
      : budget_(budget.with_grace()), earliest_(seconds_from_now(least)) {}

  bool is_due() {
    if (std::this_thread::get_id() == owner_) budget_.report();
    if (budget_.spent() && Clock::now() >= earliest_) was_due_ = true;
    return was_due_;
  }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] bool was_due() const { return was_due_; }

 private:
  Budget budget_;
  Clock::time_point earliest_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<bool> was_due_ = false;
};

}  // namespace gridtour
