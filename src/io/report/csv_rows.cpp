#include "io/report/csv_rows.hpp"

#include <cmath>
#include <utility>

#include "io/text/numbers.hpp"
#include "job/times.hpp"

namespace gridtour::io {
namespace {

/// Whether a spreadsheet would work the text out. A negative number is only itself.
bool is_formula(std::string_view text) {
  if (!text.starts_with('-')) return std::string_view("=+@\t\r").find(text[0]) != text.npos;
  const std::optional<double> number = to_number(with_decimal_point(text));
  return !number || !std::isfinite(*number);
}

}  // namespace

void CsvRows::begin_cell() {
  if (std::exchange(row_has_begun_, true)) out_.text(",");
}

void CsvRows::text(std::string_view text) {
  begin_cell();
  if (text.empty()) return;
  // Semicolons and tabs are quoted too, for spreadsheets that split at them.
  const std::string_view quote = text.find_first_of(",;\"\t\r\n") == text.npos ? "" : "\"";
  out_.text(quote);
  if (is_formula(text)) out_.text("'");
  for (std::size_t mark = 0; (mark = text.find('"')) != text.npos; text.remove_prefix(mark + 1)) {
    out_.text(text.substr(0, mark + 1)).text("\"");
  }
  out_.text(text).text(quote);
}

void CsvRows::number(std::optional<double> value) {
  begin_cell();
  if (value) out_.number(*value);
}

void CsvRows::sum(std::optional<double> value) {
  begin_cell();
  if (value) out_.rounded(*value);
}

void CsvRows::clock(std::optional<double> seconds) {
  begin_cell();
  if (seconds) out_.text(time_text(*seconds, true));
}

void CsvRows::end_row() {
  out_.text("\n");
  row_has_begun_ = false;
}

}  // namespace gridtour::io
