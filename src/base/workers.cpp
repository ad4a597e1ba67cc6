#include "base/workers.hpp"

#include <system_error>
#include <utility>

namespace gridtour {
namespace {

/// Waking a sleeping thread takes longer than a short round, so watch for a while first.
void await_change(const std::atomic<int>& value, int old) {
  for (int spin = 0; spin < 100'000; ++spin) {
    if (value.load(std::memory_order_acquire) != old) return;
  }
  value.wait(old);
}

}  // namespace

Workers::~Workers() {
  closing_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

Workers& Workers::alone() {
  static Workers team(1);
  return team;
}

void Workers::for_each(int tasks, const Task& task) {
  if (count_ == 1 || tasks <= 1) {
    for (int index = 0; index < tasks; ++index) task(index, 0);
    return;
  }
  start_threads(std::min(count_, tasks) - 1);
  task_ = &task;
  tasks_ = tasks;
  unfinished_ = tasks;
  unclaimed_ = tasks;
  ++round_;
  round_.notify_all();
  take_tasks(0);
  while (const int left = unfinished_) await_change(unfinished_, left);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::start_threads(int wanted) {
  try {
    for (auto worker = static_cast<int>(threads_.size()) + 1; worker <= wanted; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  } catch (const std::system_error&) {
    return;  // The system allows no more, so those that run do all the tasks.
  }
}

void Workers::serve(int worker) {
  while (true) {
    const int round = round_;
    if (closing_) return;
    take_tasks(worker);
    await_change(round_, round);
  }
}

// A round ends when its tasks are done, not when every thread has woken: a thread that the system
// has put aside holds nobody up.
void Workers::take_tasks(int worker) {
  for (int left = unclaimed_; left > 0; left = unclaimed_) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    try {
      (*task_)(tasks_ - left, worker);
    } catch (...) {
      const std::lock_guard lock(failure_mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) unfinished_.notify_all();
  }
}

}  // namespace gridtour
