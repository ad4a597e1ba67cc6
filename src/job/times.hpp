// A job's times, with its defaults filled in and its nights unrolled. All are in seconds.
#pragma once

#include <gridtour/job.hpp>

#include <limits>
#include <string>

namespace gridtour {

inline constexpr double kNever = std::numeric_limits<double>::infinity();
inline constexpr double kSecondsInADay = 86'400;

/// A deadline or a range, widened so that the rounding of sums cannot break it.
inline double with_slack(double limit) { return limit * (1 + 1e-12); }

struct Span {
  double from = 0;
  double to = kNever;
};

class JobTimes {
 public:
  explicit JobTimes(const Job& job);

  [[nodiscard]] double speed() const { return job_.speed.value_or(1); }
  [[nodiscard]] Span shift(const Agent& agent) const;

  /// `Stay` is TargetRules or Delivery.
  template <class Stay>
  [[nodiscard]] double service(const Stay& stay) const {
    return stay.service.value_or(job_.service.value_or(0));
  }
  template <class Stay>
  [[nodiscard]] Span window(const Stay& stay) const {
    return unrolled(stay.earliest, stay.latest);
  }
  /// From its release to its due time.
  [[nodiscard]] Span trip_window(const TargetRules& rules) const {
    return unrolled(rules.release, rules.due);
  }

 private:
  [[nodiscard]] bool is_after_midnight(double time) const {
    return time <= night_ends_ && time < first_start_;
  }
  [[nodiscard]] Span unrolled(std::optional<double> from, std::optional<double> to) const;

  const Job& job_;
  double night_ends_ = -1;       // Of the shifts that run through midnight.
  double first_start_ = kNever;  // Of the shifts that begin on the first day.
};

inline double range_of(const Job& job, const Agent& agent) {
  return agent.range.value_or(job.range.value_or(kNever));
}

inline int most_totes_of(const Job& job, const Agent& agent) {
  return agent.orders_per_trip.value_or(
      job.orders_per_trip.value_or(std::numeric_limits<int>::max()));
}

/// Whether a target's trip must end at a depot, whatever its load.
inline bool is_bound_for_depot(const TargetRules& rules) {
  return rules.order || rules.release || rules.due;
}

/// Whether the job has a key of time, or the objective `finish`.
bool is_timed(const Job& job);

/// "08:00:06" on a clock, where a time past midnight begins again, and else "6 s".
std::string time_text(double seconds, bool on_clock);

}  // namespace gridtour
