// Under `avoid`, time runs in ticks. A tick is the time of one step, and tick 0 is when the first
// shift begins.
#pragma once

#include <gridtour/job.hpp>

#include <cstdint>

namespace gridtour {

class Ticks {
 public:
  /// The job must have a map.
  explicit Ticks(const Job& job);

  /// Rounded up. Throws InputError past the limit.
  [[nodiscard]] int in(double seconds) const;
  /// The first that is not before this time.
  [[nodiscard]] int at(double clock) const { return clock <= origin_ ? 0 : in(clock - origin_); }
  [[nodiscard]] double seconds(std::int64_t ticks) const {
    return static_cast<double>(ticks) * seconds_;
  }
  [[nodiscard]] double clock(std::int64_t tick) const { return origin_ + seconds(tick); }

 private:
  double seconds_;
  double origin_;
};

/// The same job, with each service and the depot time rounded up to whole ticks.
Job in_whole_ticks(Job job);

}  // namespace gridtour
