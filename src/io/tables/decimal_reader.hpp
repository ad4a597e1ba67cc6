#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "io/text/input.hpp"
#include "io/text/numbers.hpp"

namespace gridtour::io {

/// Reads decimal points and decimal commas, and refuses a mark that may separate thousands.
class DecimalReader {
 public:
  explicit DecimalReader(char separator) : commas_expected_(separator == ';') {}

  double read(std::string_view cell, std::string_view what) {
    const std::optional<double> value = to_number(cell);
    if (!value && cell.find(',') != std::string_view::npos) return read_with_comma(cell, what);
    if (looks_grouped(cell, '.')) {
      if (ambiguous_.empty()) ambiguous_ = cell;
    } else if (commas_expected_ && cell.find('.') != std::string_view::npos) {
      points_seen_ = true;
    }
    require_one_style();
    return value && std::isfinite(*value) ? *value : parse_number(cell, what);
  }

  /// A number whose point may separate thousands, if no other in the table shows that it does not.
  [[nodiscard]] std::string_view ambiguous_number() const {
    return commas_expected_ && !points_seen_ ? ambiguous_ : std::string_view();
  }

 private:
  /// As 1,234 does, and 0,234 and 1234,567 do not.
  static bool looks_grouped(std::string_view cell, char mark) {
    constexpr std::size_t kGroup = 3;
    if (cell.starts_with('-')) cell.remove_prefix(1);
    if (cell.size() < kGroup + 2 || cell.size() > 2 * kGroup + 1) return false;
    return cell[cell.size() - kGroup - 1] == mark && cell[0] != '0';
  }

  double read_with_comma(std::string_view cell, std::string_view what) {
    const std::string pointed = with_decimal_point(cell);
    if (!to_number(pointed) || (!commas_expected_ && looks_grouped(cell, ','))) {
      refuse("{} is {}; write a plain number, with no mark between thousands", what,
             in_quotes(cell));
    }
    commas_seen_ = commas_expected_ = true;
    require_one_style();
    return parse_number(pointed, what);
  }

  void require_one_style() const {
    if (commas_seen_ && !ambiguous_.empty()) {
      refuse("the table has decimal commas, so {} is ambiguous; use no mark between thousands",
             in_quotes(ambiguous_));
    }
  }

  bool commas_expected_;
  bool commas_seen_ = false;
  bool points_seen_ = false;
  std::string ambiguous_;
};

}  // namespace gridtour::io
