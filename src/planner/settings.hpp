#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <algorithm>
#include <thread>

#include "base/budget.hpp"
#include "job/validate.hpp"

namespace gridtour {

/// One for each core, or as many as can search the map within a fixed amount of memory.
inline int usual_threads(int cores, const std::optional<Map>& map) {
  constexpr double kBytes = 4e9;
  constexpr double kBytesForEachCell = 12;
  const double cells = map ? 1.0 * map->width() * map->height() : 1;
  return static_cast<int>(std::min<double>(cores, kBytes / kBytesForEachCell / cells));
}

/// The options of one call: the caller's, else the job's, else the defaults.
struct Settings {
  Settings(const Options& call, const Options& job, const std::optional<Map>& map)
      : strategy(call.strategy.value_or(job.strategy.value_or(Strategy::automatic))),
        time_limit(call.time_limit ? call.time_limit : job.time_limit),
        seed(call.seed.value_or(job.seed.value_or(1))),
        threads(call.threads.value_or(job.threads.value_or(usual_threads(cores(), map)))),
        compare(call.compare.value_or(job.compare.value_or(false))),
        path(call.path.value_or(job.path.value_or(PathDetail::cells))),
        on_progress(call.on_progress ? call.on_progress : job.on_progress),
        stop(call.stop != nullptr ? call.stop : job.stop),
        costs_only(call.costs_only || job.costs_only) {
    validate(call);
    validate(job);
  }

  static int cores() {
    static const int count = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    return count;
  }

  Strategy strategy;
  std::optional<double> time_limit;
  std::uint64_t seed;
  int threads;
  bool compare;
  PathDetail path;
  std::function<void(const Progress&)> on_progress;
  const std::atomic<bool>* stop;
  bool costs_only;
  double grace = Budget{}.grace;
};

/// The grace for the next of several jobs under one time limit, of which `used` seconds are gone.
inline double grace_for_one(const Settings& all, double used, int jobs_left) {
  return std::clamp(all.time_limit.value_or(0) + all.grace - used, 0.0, all.grace) / jobs_left;
}

inline void warn_of_overrun(const Settings& settings, Clock::time_point began, Plan& plan) {
  if (settings.time_limit && is_overrun(seconds_since(began), *settings.time_limit)) {
    plan.warnings.emplace_back(kOverrunWarning);
  }
}

/// `solve`, in two steps, for those that run many jobs.
Settings settings_of(const Job& job, const Options& options);
Plan solve_with(const Job& given, const Settings& settings, Clock::time_point began);

}  // namespace gridtour
