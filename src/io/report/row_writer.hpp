#pragma once

#include <optional>
#include <string_view>

namespace gridtour::io {

/// Takes a table cell by cell, for a CSV file or a workbook's sheet. The first row is the header.
/// Empty text and an absent number are blank cells.
class RowWriter {
 public:
  RowWriter() = default;
  RowWriter(const RowWriter&) = delete;
  RowWriter& operator=(const RowWriter&) = delete;
  virtual ~RowWriter() = default;

  virtual void text(std::string_view text) = 0;
  virtual void number(std::optional<double> value) = 0;
  /// A number whose last digits are the noise of adding up.
  virtual void sum(std::optional<double> value) = 0;
  /// A time of day, in seconds since midnight.
  virtual void clock(std::optional<double> seconds) = 0;
  virtual void end_row() = 0;
};

}  // namespace gridtour::io
