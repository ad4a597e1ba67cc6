#pragma once

#include <iosfwd>

#include "io/report/row_writer.hpp"
#include "io/text/output.hpp"

namespace gridtour::io {

/// Rows as CSV that a spreadsheet reads safely.
class CsvRows final : public RowWriter {
 public:
  explicit CsvRows(std::ostream& stream) : out_(stream) {}

  void text(std::string_view text) override;
  void number(std::optional<double> value) override;
  void sum(std::optional<double> value) override;
  void clock(std::optional<double> seconds) override;
  void end_row() override;
  /// Call this last.
  void flush() { out_.flush(); }

 private:
  void begin_cell();

  Output out_;
  bool row_has_begun_ = false;
};

}  // namespace gridtour::io
