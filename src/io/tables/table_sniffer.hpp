#pragma once

#include <gridtour/limits.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "base/text.hpp"
#include "io/tables/table_header.hpp"
#include "io/text/numbers.hpp"

namespace gridtour::io {

/// Tells a table of targets from a layout by its columns, even where a target is named Depot.
class TableSniffer {
 public:
  void add_row(std::span<const std::string> cells) {
    if (is_drawing_ || std::ranges::all_of(cells, &std::string::empty)) return;
    if (!has_header()) return try_header(cells);
    ++rows_;
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column] : "";
    };
    if (x_ && y_) {
      is_drawing_ =
          !to_number(with_decimal_point(cell(*x_))) || !to_number(with_decimal_point(cell(*y_)));
    } else {
      is_drawing_ = cell(*location_).empty() || std::ranges::count(cells, "#") > 0;
    }
  }

  /// Whether a header has a place under it in every row.
  [[nodiscard]] bool is_table() const { return rows_ > 0 && !is_drawing_; }

 private:
  [[nodiscard]] bool has_header() const { return (x_ && y_) || location_; }

  void try_header(std::span<const std::string> cells) {
    x_ = y_ = std::nullopt;
    is_drawing_ = titles_++ > limits::kTitleRows;
    for (std::size_t column = 0; column < cells.size() && !is_drawing_; ++column) {
      const std::string name = folded(uncommented(cells[column]));
      if (name == "x") x_ = column;
      if (name == "y") y_ = column;
      if (name == "location") location_ = column;
      is_drawing_ = name == "start" || name == "end" || name == "depot";
    }
  }

  std::optional<std::size_t> x_;
  std::optional<std::size_t> y_;
  std::optional<std::size_t> location_;
  std::int64_t titles_ = 0;
  std::size_t rows_ = 0;
  bool is_drawing_ = false;
};

}  // namespace gridtour::io
