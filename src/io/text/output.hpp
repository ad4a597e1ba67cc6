#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <ostream>
#include <string_view>

#include "io/text/input.hpp"

namespace gridtour::io {

inline void require_job_for_each(std::size_t jobs, std::size_t plans) {
  if (jobs != plans) refuse("there are {} plans but {} jobs; give one job for each", plans, jobs);
}

/// Gathers small pieces of text, and gives them to a stream in large ones.
class Output {
 public:
  explicit Output(std::ostream& stream) : stream_(stream) {}

  Output& text(std::string_view text) {
    constexpr std::size_t kFlushBytes = 1 << 16;
    buffer_.append(text);
    if (buffer_.size() >= kFlushBytes) flush();
    return *this;
  }

  Output& whole(std::int64_t value) {
    const fmt::format_int digits(value);
    return text({digits.data(), digits.size()});
  }

  /// In the fewest digits that read back as the same number.
  Output& number(double value) {
    constexpr double kLargestWhole = 1e18;
    if (std::abs(value) < kLargestWhole) {
      const auto truncated = static_cast<std::int64_t>(value);
      if (static_cast<double>(truncated) == value) return whole(truncated);
    }
    fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), value);
    return *this;
  }

  /// As [x,y]. Most of a plan's text is such pairs of small whole numbers.
  Output& pair(double x, double y) {
    constexpr double kSmall = 1e9;
    const auto is_small = [](double value) {
      return std::abs(value) < kSmall && static_cast<int>(value) == value;
    };
    if (!is_small(x) || !is_small(y)) return text("[").number(x).text(",").number(y).text("]");
    std::array<char, 32> letters{};
    const char* end = fmt::format_to(letters.data(), FMT_COMPILE("[{},{}]"), static_cast<int>(x),
                                     static_cast<int>(y));
    return text({letters.data(), end});
  }

  /// To 12 significant digits, which hides the noise of sums. No whole digit is dropped.
  Output& rounded(double value) {
    constexpr double kTwelveDigits = 1e11;
    if (std::abs(value) >= kTwelveDigits || value == std::round(value)) {
      return number(std::round(value));
    }
    fmt::format_to(fmt::appender(buffer_), "{:.12g}", value);
    return *this;
  }

  /// Call this last.
  void flush() {
    stream_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

 private:
  std::ostream& stream_;
  fmt::memory_buffer buffer_;
};

}  // namespace gridtour::io
