#pragma once

#include "planner/settings.hpp"

namespace gridtour {

/// Passes progress on to the caller, at most ten times a second.
class ProgressMeter {
 public:
  ProgressMeter(const Settings& settings, Clock::time_point began)
      : settings_(settings), began_(began) {}

  void show() {
    constexpr double kPause = 0.1;
    const double seconds = seconds_since(began_);
    if (!settings_.on_progress || seconds < progress.seconds + kPause) return;
    progress.seconds = seconds;
    settings_.on_progress(progress);
  }

  Progress progress;

 private:
  const Settings& settings_;
  Clock::time_point began_;
};

}  // namespace gridtour
