// What the readers of layouts and tables see, whether the cells come from text or a workbook.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gridtour::io {

class Rows {
 public:
  virtual ~Rows() = default;

  /// Moves to the next row, which may be empty; false at the end. Errors name the line.
  virtual bool next() = 0;
  /// The row's cells, without outer spaces.
  [[nodiscard]] virtual std::span<const std::string> cells() const = 0;
  /// The line on which the row begins, from 1.
  [[nodiscard]] virtual std::size_t line() const = 0;
  /// Refuses a cell of this row that only looks empty, since its value is missing from the file.
  virtual void require_value(std::size_t /*column*/) const {}
};

/// A table that can be read many times, since its header has to be found first.
class Table {
 public:
  virtual ~Table() = default;

  /// Those that may stand between its cells. Empty if the cells are apart already.
  [[nodiscard]] virtual std::vector<char> separators() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Rows> rows(char separator) const = 0;
  /// At least the number of rows that hold anything.
  [[nodiscard]] virtual std::int64_t filled_rows() const = 0;
  [[nodiscard]] virtual bool is_blank() const = 0;
};

}  // namespace gridtour::io
