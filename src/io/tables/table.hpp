// Rows of a CSV or TSV table, through libcsv.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/tables/rows.hpp"
#include "io/text/scanner.hpp"

struct csv_parser;

namespace gridtour::io {

inline constexpr std::array<char, 3> kSeparators{',', ';', '\t'};

/// The separator that is commonest outside quotation marks.
char commonest_separator(std::string_view text);

/// The separator that a first line such as Excel's "sep=;" names.
std::optional<char> named_separator(std::string_view text);

class TableReader final : public Rows {
 public:
  TableReader(std::string_view text, char separator);

  bool next() override;
  [[nodiscard]] std::span<const std::string> cells() const override {
    return {cells_.data(), count_};
  }
  [[nodiscard]] std::size_t line() const override { return line_; }

 private:
  using Parser = std::unique_ptr<csv_parser, void (*)(csv_parser*)>;

  [[nodiscard]] Parser make_parser(unsigned char options) const;
  void feed(std::string_view text);
  void require_paired_quotes(std::string_view row) const;

  Scanner lines_;
  char separator_;
  Parser parser_;
  std::vector<std::string> cells_;  ///< Never shrinks, so that rows reuse its strings.
  std::size_t count_ = 0;
  bool row_ended_ = false;
  std::size_t line_ = 0;
  std::size_t lines_read_ = 0;
};

class TextTable final : public Table {
 public:
  explicit TextTable(std::string_view text) : text_(text) {}

  [[nodiscard]] std::vector<char> separators() const override;
  [[nodiscard]] std::unique_ptr<Rows> rows(char separator) const override;
  [[nodiscard]] std::int64_t filled_rows() const override;
  [[nodiscard]] bool is_blank() const override;

 private:
  std::string_view text_;
};

/// Calls `take(cells)` for each row of a table that has no header. Errors get the row's line.
template <class Take>
void for_each_grid_row(std::string_view text, Take&& take) {
  // Blank lines at the end are not rows, and neither is Excel's "sep=;" at the beginning.
  text = text.substr(0, text.find_last_not_of(" \n") + 1);
  const std::optional<char> named = named_separator(text);
  TableReader table(text, named ? *named : commonest_separator(text));
  if (named) table.next();
  while (table.next()) on_line(table.line(), [&] { take(table.cells()); });
}

}  // namespace gridtour::io
