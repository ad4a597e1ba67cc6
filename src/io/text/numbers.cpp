#include "io/text/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "io/text/input.hpp"

namespace gridtour::io {

std::optional<double> to_number(std::string_view text) {
  constexpr std::string_view kTypesetMinus = "\u2212";
  const bool negated = text.starts_with(kTypesetMinus);
  if (negated || text.starts_with('+')) {
    text.remove_prefix(negated ? kTypesetMinus.size() : 1);
    if (text.starts_with('-')) return std::nullopt;
  }
  if (text.empty()) return std::nullopt;
  const char* const end = text.data() + text.size();
  // Most numbers are short and whole, and those are read several times faster as integers.
  std::int32_t whole = 0;
  const auto as_whole = std::from_chars(text.data(), end, whole);
  double value = whole;
  if (as_whole.ptr != end || as_whole.ec != std::errc()) {
    const auto as_real = std::from_chars(text.data(), end, value);
    if (as_real.ptr != end) return std::nullopt;
    if (as_real.ec != std::errc()) value = std::numeric_limits<double>::quiet_NaN();
  }
  return negated ? -value : value;
}

std::string with_decimal_point(std::string_view text) {
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return pointed;
}

double parse_number(std::string_view text, std::string_view what) {
  if (text.empty()) refuse("{} is missing", what);
  const std::optional<double> value = to_number(text);
  if (!value) refuse("{} is {}, which is not a number", what, in_quotes(text));
  if (!std::isfinite(*value))
    refuse("{} is {}, which is not a finite number", what, in_quotes(text));
  return *value;
}

std::int64_t parse_whole(std::string_view text, std::string_view what) {
  constexpr double kLargestWhole = 1e15;
  const double value = parse_number(text, what);
  if (std::abs(value) > kLargestWhole) refuse("{} is {}, past the limit", what, in_quotes(text));
  const auto whole = static_cast<std::int64_t>(value);
  if (static_cast<double>(whole) != value) {
    refuse("{} is {}, which is not a whole number", what, in_quotes(text));
  }
  return whole;
}

}  // namespace gridtour::io
