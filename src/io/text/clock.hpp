// Times, durations and shifts, as people type them. Errors give only the cause.
#pragma once

#include <gridtour/job.hpp>

#include <string>
#include <string_view>

namespace gridtour::io {

/// Seconds, or hours, minutes and seconds as in 0:01:30. `what` names it in the error.
double parse_duration(std::string_view text, std::string_view what);

/// Reads the times of one target or one shift, and notes how they were written.
class TimeReader {
 public:
  /// Seconds, or a clock time, perhaps after a year-first date. `what` names it in the error.
  double read(std::string_view text, std::string_view what);

  [[nodiscard]] bool saw_clock() const { return saw_clock_; }
  /// Such as "2026-03-02", with its time zone if it had one. Empty if there was none.
  [[nodiscard]] const std::string& date() const { return date_; }

 private:
  bool saw_clock_ = false;
  std::string date_;
};

struct TypedShift {
  Shift shift;
  bool on_clock = false;
};

/// "06:00-14:00", "0-3600", or "06:00-" for one with no end.
TypedShift parse_shift(std::string_view text);

}  // namespace gridtour::io
