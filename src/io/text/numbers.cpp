#include "io/text/numbers.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "io/text/input.hpp"

namespace gridtour::io {
namespace {

/// NaN if it is out of range.
std::optional<double> to_real(std::string_view text) {
#ifdef __cpp_lib_to_chars
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end != text.data() + text.size()) return std::nullopt;
  const bool is_in_range = error == std::errc();
#else  // Emscripten's libc++ reads only integers so, and strtod accepts more than it should.
  if (text.starts_with('+') || text.find_first_of("xX \t\n\v\f\r") != text.npos)
    return std::nullopt;
  const std::string ended(text);
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(ended.c_str(), &end);
  if (end != ended.data() + ended.size()) return std::nullopt;
  const bool is_in_range = errno == 0;
#endif
  return is_in_range ? value : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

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
  const std::optional<double> value =
      as_whole.ptr == end && as_whole.ec == std::errc() ? whole : to_real(text);
  return value && negated ? -*value : value;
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
