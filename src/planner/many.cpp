// Independent jobs side by side, one thread each.
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "planner/progress_meter.hpp"

namespace gridtour {
namespace {

enum class Limit : std::uint8_t { for_each, for_all };

std::vector<Outcome> solve_all(std::span<const Job> jobs, const Options& options, Limit limit) {
  if (jobs.empty()) return {};
  const Clock::time_point began = Clock::now();
  const Settings settings(options, limit == Limit::for_all ? jobs.front().options : Options{},
                          jobs.front().map);
  const auto count = static_cast<int>(jobs.size());
  Workers workers(std::min(settings.threads, count));
  ProgressMeter meter(settings, began);
  meter.progress.jobs = jobs.size();
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> begun = 0;
  const auto show = [&](const Progress& /*own*/) {
    meter.progress.jobs_done = done;
    meter.show();
  };

  std::vector<Outcome> outcomes(jobs.size());
  workers.for_each(count, [&](int index, int worker) {
    ++begun;
    Options own = options;
    own.threads = settings.threads / workers.count();
    own.on_progress = [](const Progress& /*progress*/) {};
    if (worker == 0) own.on_progress = show;
    try {
      if (limit == Limit::for_all && settings.time_limit) {
        const int turns_left = (count - index - 1) / workers.count() + 1;
        const double used = seconds_since(began);
        Settings share = settings_of(jobs[index], own);
        share.time_limit = std::max(0.0, *settings.time_limit - used) / turns_left;
        share.grace = grace_for_one(settings, used, turns_left);
        outcomes[index].plan = solve_with(jobs[index], share, Clock::now());
      } else {
        outcomes[index].plan = solve(jobs[index], own);
      }
    } catch (const InputError& error) {
      outcomes[index].error = error.what();
    } catch (...) {
      ++done;
      throw;
    }
    ++done;
    own.on_progress({});
    // The caller's thread keeps reporting while others finish, so that the count goes on.
    while (worker == 0 && settings.on_progress && begun == jobs.size() && done < jobs.size()) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      show({});
    }
  });
  if (auto& first = outcomes.front().plan; first && limit == Limit::for_all)
    warn_of_overrun(settings, began, *first);
  return outcomes;
}

}  // namespace

std::vector<Outcome> solve_many(std::span<const Job> jobs, const Options& options) {
  return solve_all(jobs, options, Limit::for_each);
}

std::vector<Plan> solve_groups(const Groups& groups, const Options& options) {
  std::vector<Plan> plans;
  for (Outcome& outcome : solve_all(groups.jobs, options, Limit::for_all)) {
    if (!outcome.plan) throw InputError(outcome.error);
    outcome.plan->group = groups.names.at(plans.size());
    plans.push_back(std::move(*outcome.plan));
  }
  return plans;
}

}  // namespace gridtour
