// A workbook keeps dates, times and codes such as 007 as numbers, and only their formats tell
// (ECMA-376 part 1, 18.8.30 and 18.8.31).
#pragma once

#include <string>
#include <string_view>

namespace gridtour::io {

struct NumberFormat {
  bool has_date = false;
  bool has_time = false;
  bool is_elapsed = false;  ///< Its hours go on past 24.
  bool has_milliseconds = false;
  std::string padding{};  ///< Such as "A-00-000", where a whole number's digits replace the zeros.
};

NumberFormat built_in_format(int id);
NumberFormat format_from_code(std::string_view code);

/// The year whose first day is a workbook's day 1 (1900) or day 0 (1904).
enum class Epoch : bool { from_1900, from_1904 };

/// Dates and times in ISO 8601, and other numbers to the 15 digits that spreadsheets keep.
std::string number_text(double number, const NumberFormat& format, Epoch epoch);

/// The same for a cell that holds ISO 8601 already, in any of its forms.
std::string date_text(std::string_view iso, NumberFormat format);

}  // namespace gridtour::io
