#include "io/text/clock.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

#include "base/text.hpp"
#include "io/text/input.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"
#include "job/times.hpp"

namespace gridtour::io {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 3600;
constexpr std::string_view kClockDigits = "0123456789";

/// Takes the parts of a time from the front of a text in lower case.
class TimeCursor {
 public:
  explicit TimeCursor(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  /// Some locales put a space that does not break before AM and PM.
  void skip_spaces() {
    while (take(" ") || take("\u00a0") || take("\u202f")) continue;
  }

  std::optional<int> digits(std::size_t fewest, std::size_t most) {
    const std::size_t count = std::min(rest_.find_first_not_of(kClockDigits), rest_.size());
    if (count < fewest || count > most) return std::nullopt;
    int value = 0;
    for (const char digit : rest_.substr(0, count)) value = value * 10 + (digit - '0');
    rest_.remove_prefix(count);
    return value;
  }

  /// The minutes or the seconds, after their colon.
  std::optional<int> sixtieths() {
    const std::optional<int> value = digits(2, 2);
    return value < 60 ? value : std::nullopt;
  }

  std::optional<double> seconds() {
    const std::string_view first = rest_;
    if (!sixtieths()) return std::nullopt;
    if (take(".") || take(",")) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(kClockDigits), rest_.size()));
    }
    return to_number(with_decimal_point(first.substr(0, first.size() - rest_.size())));
  }

 private:
  std::string_view rest_;
};

/// Leaves the cursor alone, and gives "", unless it is at a year-first date.
std::string take_date(TimeCursor& cursor) {
  TimeCursor ahead = cursor;
  const auto next_part = [&] {
    return ahead.take("-") || ahead.take("/") || ahead.take(".") ? ahead.digits(1, 2)
                                                                 : std::nullopt;
  };
  const int year = ahead.digits(4, 4).value_or(0);
  const int month = next_part().value_or(0);
  const int day = next_part().value_or(0);
  if (year == 0 || !(std::chrono::year(year) / month / day).ok()) return "";
  if (!ahead.take("t")) ahead.take(",");
  ahead.skip_spaces();
  cursor = ahead;
  return fmt::format("{:04}-{:02}-{:02}", year, month, day);
}

std::optional<double> take_time_of_day(TimeCursor& cursor) {
  const std::optional<int> hours = cursor.digits(1, 2);
  const bool has_minutes = cursor.take(":");
  const std::optional<int> minutes = has_minutes ? cursor.sixtieths() : 0;
  const std::optional<double> seconds = cursor.take(":") ? cursor.seconds() : 0.0;
  if (!hours || !minutes || !seconds) return std::nullopt;
  const double past_the_hour = *minutes * kMinute + *seconds;
  cursor.skip_spaces();
  const bool is_pm = cursor.take("pm") || cursor.take("p.m.");
  if (is_pm || cursor.take("am") || cursor.take("a.m.")) {
    if (*hours < 1 || *hours > 12) return std::nullopt;
    return (*hours % 12 + (is_pm ? 12 : 0)) * kHour + past_the_hour;
  }
  const double time = *hours * kHour + past_the_hour;
  return has_minutes && time <= kSecondsInADay ? std::optional(time) : std::nullopt;
}

/// As ISO 8601 has it, or "". It stays with the date, so that two zones are refused as two dates
/// are.
std::string take_zone(TimeCursor& cursor) {
  if (cursor.take("z") || cursor.take("utc")) return " +00:00";
  TimeCursor ahead = cursor;
  const char sign = ahead.take("+") ? '+' : '-';
  if (sign == '-' && !ahead.take("-")) return "";
  int offset = ahead.digits(4, 4).value_or(-1);
  if (offset < 0) offset = 100 * ahead.digits(2, 2).value_or(-1);
  if (offset < 0) return "";
  if (ahead.take(":")) offset += ahead.sixtieths().value_or(0);
  cursor = ahead;
  return fmt::format(" {}{:02}:{:02}", sign, offset / 100, offset % 100);
}

struct ClockTime {
  double seconds = 0;
  std::string date;
};

std::optional<ClockTime> to_clock_time(std::string_view text) {
  const std::string lower = folded(text);
  TimeCursor cursor(lower);
  std::string date = take_date(cursor);
  const std::optional<double> seconds = take_time_of_day(cursor);
  if (!date.empty()) date += take_zone(cursor);
  if (!seconds || !cursor.rest().empty()) return std::nullopt;
  return ClockTime{*seconds, std::move(date)};
}

bool is_time(std::string_view text) { return to_number(text) || to_clock_time(text); }

TypedShift shift_between(std::string_view from, std::string_view to) {
  TimeReader times;
  Shift shift{.from = times.read(from, "start")};
  if (!to.empty()) shift.to = times.read(to, "end");
  // "9-5 PM" does not mean nine seconds past midnight.
  if (times.saw_clock() && (to_number(from).value_or(0) != 0 || to_number(to))) {
    refuse("write both ends as clock times, or both as seconds");
  }
  shift.date = times.date();
  return {std::move(shift), times.saw_clock()};
}

}  // namespace

double parse_duration(std::string_view text, std::string_view what) {
  text = trimmed(text);
  if (const auto seconds = to_number(text)) return checked_number(*seconds, kAmountRange, what);
  TimeCursor cursor(text);
  const std::optional<int> hours = cursor.digits(1, 6);
  const std::optional<int> minutes = cursor.take(":") ? cursor.sixtieths() : std::nullopt;
  const std::optional<double> seconds = cursor.take(":") ? cursor.seconds() : std::nullopt;
  if (!hours || !minutes || !seconds || !cursor.rest().empty()) {
    refuse("{} is {}; write seconds, or hours, minutes and seconds as in 0:01:30", what,
           in_quotes(text));
  }
  return *hours * kHour + *minutes * kMinute + *seconds;
}

double TimeReader::read(std::string_view text, std::string_view what) {
  text = trimmed(text);
  if (const auto seconds = to_number(text)) return checked_number(*seconds, kAmountRange, what);
  const std::optional<ClockTime> time = to_clock_time(text);
  if (!time) {
    refuse(
        "{} is {}, which is not a time; write seconds, 14:00, 2:00 PM, or with the year first, "
        "2026-03-02 14:00",
        what, in_quotes(text));
  }
  saw_clock_ = true;
  if (date_.empty()) date_ = time->date;
  if (!time->date.empty() && time->date != date_) {
    refuse(
        "there are several dates, {} and {}; give only the clock times, and use `group_by` on a "
        "column of dates",
        date_, time->date);
  }
  return time->seconds;
}

TypedShift parse_shift(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  // Dates have dashes of their own, so each is tried as the one between the two times.
  for (std::size_t at = 0; at < std::min(text.size(), kLongest); ++at) {
    TimeCursor cursor(text.substr(at));
    if (!cursor.take("-") && !cursor.take("\u2013")) continue;
    const std::string_view from = trimmed(text.substr(0, at));
    const std::string_view to = trimmed(cursor.rest());
    if (is_time(from) && (to.empty() || is_time(to))) return shift_between(from, to);
  }
  refuse("{} is not two times, as in 06:00-14:00 or 0-3600; with no end, write 06:00-",
         in_quotes(text));
}

}  // namespace gridtour::io
