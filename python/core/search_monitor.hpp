#pragma once

#include <nanobind/stl/optional.h>

#include <atomic>
#include <chrono>
#include <future>

#include "convert.hpp"
#include "gil.hpp"

namespace gridtour::python {

/// Lets Python look in on a search: runs its signal handlers and the progress callback. The first
/// exception from either stops the search, and is kept.
class SearchMonitor {
 public:
  explicit SearchMonitor(nb::object callback) : callback_(std::move(callback)) {}

  /// Runs `search(options)` on this thread.
  template <class Search>
  auto over_one(Options options, Search search) {
    options.stop = &stop_;
    options.on_progress = [this](const Progress& progress) { poll(progress); };
    return without_gil([&] { return search(options); });
  }

  /// Runs `search(options)` on another thread. Among many jobs, the calling thread may have none
  /// while others work, and then it would miss Ctrl-C.
  template <class Search>
  auto over_many(Options options, std::size_t jobs, Search search) {
    constexpr std::chrono::milliseconds kPause{100};
    std::atomic<std::size_t> done = 0;
    options.stop = &stop_;
    options.on_progress = [&done](const Progress& progress) { done = progress.jobs_done; };
    return without_gil([&] {
      const auto began = std::chrono::steady_clock::now();
      auto result = std::async(std::launch::async, search, options);
      while (result.wait_for(kPause) == std::future_status::timeout) {
        const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - began;
        poll({.seconds = passed.count(), .jobs_done = done, .jobs = jobs});
      }
      return result.get();
    });
  }

  /// The exception, or None.
  [[nodiscard]] const nb::object& raised() const { return raised_; }

 private:
  void poll(const Progress& progress) {
    if (!stop_) with_gil([&] { call_python(progress); });
  }

  void call_python(const Progress& progress) {
    try {
      if (PyErr_CheckSignals() != 0) nb::raise_python_error();
      if (callback_.is_none()) return;
      callback_(progress.seconds, progress.cost, progress.lower_bound, progress.jobs_done,
                progress.jobs);
    } catch (const nb::python_error& error) {
      raised_ = nb::borrow(error.value());
      stop_ = true;
    }
  }

  nb::object callback_;
  nb::object raised_ = nb::none();
  std::atomic<bool> stop_ = false;
};

}  // namespace gridtour::python
