// How the time at a stop is spent. The report and the drawings share this.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <optional>

#include "job/ticks.hpp"
#include "job/times.hpp"

namespace gridtour {

/// For the stops of a timed plan. A stop need not belong to the job.
class Stays {
 public:
  explicit Stays(const Job& job) : job_(job), times_(job) {
    if (job.avoid && job.map) ticks_.emplace(job);
  }

  /// When the service may begin.
  [[nodiscard]] Span window(const Stop& stop) const;
  /// The service or depot time. Under `avoid` it is a whole number of ticks.
  [[nodiscard]] double work(const Stop& stop) const;
  /// The part of the stay in which the agent only waits: before a service, or after a depot's time.
  [[nodiscard]] Span wait(const Stop& stop) const;
  [[nodiscard]] double seconds_waited(const Stop& stop) const;
  /// From the start of the agent's shift until it has finished.
  [[nodiscard]] Span at_work(std::size_t agent, const Route& route) const;
  [[nodiscard]] const JobTimes& times() const { return times_; }
  /// Only under `avoid`.
  [[nodiscard]] const std::optional<Ticks>& ticks() const { return ticks_; }

 private:
  const Job& job_;
  JobTimes times_;
  std::optional<Ticks> ticks_;
};

}  // namespace gridtour
