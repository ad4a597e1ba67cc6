#include "io/report/report_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace gridtour::io {
namespace {

constexpr std::size_t kFirstRows = 10;
constexpr std::size_t kLastRows = 3;

/// In a terminal's columns, of which a Chinese or Korean letter takes two. fmt pads by that
/// measure.
std::size_t columns_in(std::string_view text) {
  const std::size_t ample = 2 * text.size();
  return ample + text.size() - fmt::formatted_size("{:{}}", text, ample);
}

void write_table_row(std::ostream& out, const TableRow& cells, const std::vector<Heading>& headings,
                     const std::vector<std::size_t>& widths) {
  std::string line;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (widths[column] == 0) continue;
    const std::string padding(widths[column] - columns_in(cells[column]), ' ');
    line += headings[column].left_aligned ? cells[column] + padding : padding + cells[column];
    line += "  ";
  }
  out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
}

}  // namespace

void write_table(std::ostream& out, const std::vector<Heading>& headings, std::size_t count,
                 const std::function<TableRow(std::size_t)>& row, const Spelling& spelling) {
  if (count == 0) return;
  const std::size_t skipped = count > kRowsInFull ? count - kFirstRows - kLastRows : 0;
  std::vector<TableRow> rows;
  for (std::size_t k = 0; k < count - skipped; ++k) {
    rows.push_back(row(k < kFirstRows ? k : k + skipped));
  }
  TableRow titles;
  std::vector<std::size_t> widths;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    std::size_t width = 0;
    for (const TableRow& cells : rows) width = std::max(width, columns_in(cells[column]));
    titles.emplace_back(headings[column].title);
    widths.push_back(width == 0 ? 0 : std::max(width, titles.back().size()));
  }
  write_table_row(out, titles, headings, widths);
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (k == kFirstRows && skipped > 0) {
      out << respelled(fmt::format("... {} more; `save=stops.csv` lists every stop\n", skipped),
                       spelling);
    }
    write_table_row(out, rows[k], headings, widths);
  }
  out << '\n';
}

}  // namespace gridtour::io
