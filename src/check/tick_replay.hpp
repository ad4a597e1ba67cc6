#pragma once

#include <gridtour/plan.hpp>

#include "check/replay.hpp"
#include "check/stop_sites.hpp"
#include "job/times.hpp"

namespace gridtour::checking {

/// Replays routes under `avoid`, where a path has a cell for each tick. Each route is judged by
/// itself; rules/apart.cpp looks for conflicts.
class TickReplay {
 public:
  TickReplay(const Case& given, const Reach& reach, const RuleChecks& rules);

  /// Throws a Fault.
  Outcome outcome_of(int agent, const Route& route);

 private:
  /// Ticks are doubles here, so that no time in a job can overflow them.
  struct Progress {
    double free_at = 0;  ///< When the last stop lets the agent go.
    double served = 0;   ///< The ticks of service and depot time so far.
  };

  [[nodiscard]] double ticks_in(double seconds) const;
  [[nodiscard]] double first_tick_from(double time) const { return ticks_in(time - origin_); }
  [[nodiscard]] Moment moment_of(double tick) const;
  [[nodiscard]] double release_after(const Route& route, std::size_t index) const;

  void require_steps(const Route& route) const;
  void require_stay(const Route& route, std::size_t index, Cell cell, double until) const;
  void visit(int agent, const Route& route, std::size_t index, Progress& progress);

  const Job& job_;
  const Places& places_;
  const Floor& floor_;
  const RuleChecks& rules_;
  StopSites stop_sites_;
  JobTimes times_;
  bool is_timed_;
  double unit_;             ///< The cost of a tick.
  double origin_ = kNever;  ///< The time of tick 0.
};

}  // namespace gridtour::checking
