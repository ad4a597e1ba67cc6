#include "io/workbook/number_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>

#include "base/text.hpp"
#include "io/text/numbers.hpp"

namespace gridtour::io {
namespace {

constexpr std::int64_t kMillisecondsInADay = 86'400'000;
constexpr double kPastYear9999 = 2'958'466;
constexpr std::chrono::sys_days kDayZero = std::chrono::year(1899) / 12 / 30;

/// The section of a format's code that is for positive numbers.
struct Section {
  std::string marks;  ///< In lower case, without literal text, colours and locales.
  std::string shown;  ///< The marks as written, and the literal text.
  bool is_elapsed = false;
};

Section first_section(std::string_view code) {
  Section section;
  const auto take_until = [&](char last) {
    const std::string_view taken = code.substr(0, code.find(last));
    code.remove_prefix(std::min(taken.size() + 1, code.size()));
    return taken;
  };
  while (!code.empty() && code[0] != ';') {
    const char mark = code[0];
    code.remove_prefix(1);
    if (mark == '"') {
      section.shown += take_until('"');
    } else if (mark == '[') {
      const std::string inside = folded(take_until(']'));
      if (!inside.empty() && inside.find_first_not_of("hms") == inside.npos)
        section.is_elapsed = true;
    } else if (mark == '\\' || mark == '_' || mark == '*') {
      if (mark == '\\') section.shown += code.substr(0, 1);
      code.remove_prefix(code.empty() ? 0 : 1);
    } else {
      section.marks += mark;
      section.shown += mark;
    }
  }
  section.marks = folded(section.marks);
  return section;
}

/// Text after the digits is dropped: it is likely to be a unit.
std::string padding_of(const Section& section) {
  const auto zeros = std::ranges::count(section.marks, '0');
  if (zeros < 2 || zeros != std::ranges::count(section.shown, '0') ||
      section.marks.find_first_of(".,#?%e") != std::string::npos) {
    return "";
  }
  return section.shown.substr(0, section.shown.rfind('0') + 1);
}

std::string padded(std::int64_t number, std::string pattern) {
  const std::size_t first = pattern.find('0');
  for (std::size_t at = pattern.size(); at-- > 0;) {
    if (pattern[at] != '0') continue;
    pattern[at] = static_cast<char>('0' + number % 10);
    number /= 10;
  }
  return number == 0 ? pattern : pattern.insert(first, std::to_string(number));
}

std::string hours_text(std::int64_t milliseconds) {
  const std::int64_t seconds = milliseconds / 1000;
  const std::string text =
      fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  return milliseconds % 1000 == 0 ? text : fmt::format("{}.{:03}", text, milliseconds % 1000);
}

std::chrono::year_month_day day_of(std::int64_t serial, Epoch epoch) {
  constexpr int kDaysTo1904 = 1462;
  constexpr int kFalseLeapDay = 60;  // Spreadsheets count 29 February 1900, which never was.
  if (epoch == Epoch::from_1904) return kDayZero + std::chrono::days(serial + kDaysTo1904);
  return kDayZero + std::chrono::days(serial < kFalseLeapDay ? serial + 1 : serial);
}

/// A part that the format hides is kept, so that two days never pass for one.
std::string moment_text(double days, const NumberFormat& format, Epoch epoch) {
  const std::int64_t step = format.has_milliseconds ? 1 : 1000;
  const std::int64_t total =
      step * std::llround(days * kMillisecondsInADay / static_cast<double>(step));
  const std::int64_t day = total / kMillisecondsInADay;
  const std::int64_t time = total % kMillisecondsInADay;
  const bool is_clock = !format.has_date || (day == 0 && format.has_time);
  if (format.is_elapsed || (is_clock && total <= kMillisecondsInADay)) return hours_text(total);
  if (is_clock && day == 1) return hours_text(time);  // A sum that has passed midnight.
  const std::chrono::year_month_day date = day_of(day, epoch);
  const std::string text =
      fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return format.has_time || time > 0 ? fmt::format("{}T{}", text, hours_text(time)) : text;
}

}  // namespace

NumberFormat built_in_format(int id) {
  const auto among = [id](int first, int last) { return id >= first && id <= last; };
  // From 27 to 36 and from 50 on, they are East Asian and Thai.
  return {.has_date = among(14, 17) || id == 22 || among(27, 31) || id == 36 || among(50, 58) ||
                      among(71, 74) || id == 77 || id == 81,
          .has_time = among(18, 22) || among(32, 35) || among(45, 47) || among(75, 80),
          .is_elapsed = id == 46 || id == 79,
          .has_milliseconds = id == 47 || id == 80};
}

NumberFormat format_from_code(std::string_view code) {
  constexpr std::size_t kLongestCode = 255;
  const Section section = first_section(code.substr(0, kLongestCode));
  const auto has_any = [&](std::string_view marks) {
    return section.marks.find_first_of(marks) != std::string::npos;
  };
  if (section.marks.find("general") != std::string::npos) return {};
  const bool has_time = section.is_elapsed || has_any("hs");
  // An m is a minute beside hours or seconds, and otherwise a month.
  const bool has_date = has_any("dy") || (!has_time && has_any("m"));
  const bool has_milliseconds = section.marks.find(".0") != std::string::npos;
  // Some libraries leave a unit unquoted, as in 0.0 m.
  const bool has_digits = has_any("#?") || section.marks.starts_with('0');
  if (has_digits || (!has_time && !has_date)) return {.padding = padding_of(section)};
  return {has_date, has_time, section.is_elapsed, has_milliseconds};
}

std::string number_text(double number, const NumberFormat& format, Epoch epoch) {
  constexpr double kLargestExact = 9e15;
  if ((format.has_date || format.has_time) && number >= 0 && number < kPastYear9999) {
    return moment_text(number, format, epoch);
  }
  if (std::abs(number) > kLargestExact || std::trunc(number) != number)
    return fmt::format("{:.15g}", number);
  const auto whole = static_cast<std::int64_t>(number);
  return format.padding.empty() || whole < 0 ? std::to_string(whole)
                                             : padded(whole, format.padding);
}

std::string date_text(std::string_view iso, NumberFormat format) {
  std::string_view rest = iso;
  const auto take = [&](std::size_t letters) {
    const double number = to_number(rest.substr(0, letters)).value_or(-1);
    rest.remove_prefix(std::min(rest.size(), letters + 1));
    return number >= 0 && number < 1e4 ? number : std::nan("");
  };
  double days = 0;
  const bool has_date = rest.size() >= 10 && rest[4] == '-';
  if (has_date) {
    const double year = take(4);
    const double month = take(2);
    const double day = take(2);
    if (std::isnan(year + month + day)) return std::string(iso);
    const auto date =
        std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
    if (!date.ok()) return std::string(iso);
    days = static_cast<double>((std::chrono::sys_days(date) - kDayZero).count());
    if (days == 1 && !format.is_elapsed)
      days = 0;  // A bare time is on either of the last two days of 1899.
  }
  if (rest.starts_with('T')) rest.remove_prefix(1);
  if (rest.ends_with('Z')) rest.remove_suffix(1);
  if (!format.has_date && !format.has_time)
    format = {.has_date = has_date, .has_time = !rest.empty()};
  for (const double in_a_day : {24.0, 1440.0}) days += rest.empty() ? 0 : take(2) / in_a_day;
  if (!rest.empty()) days += take(rest.size()) / 86'400;
  return days >= 0 && days < kPastYear9999 ? moment_text(days, format, Epoch::from_1900)
                                           : std::string(iso);
}

}  // namespace gridtour::io
