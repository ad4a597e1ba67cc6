#include "io/json/matrix_reader.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <utility>

#include "job/ranges.hpp"

namespace gridtour::io {

void MatrixReader::add_entry(const Json& entry) {
  const bool on_diagonal = column_++ == row_;  // It often holds a stand-in for "never".
  const double distance = on_diagonal && entry.is(Json::Kind::null) ? 0 : entry.number();
  if (distance < 0 || (distance > limits::kCoordinate && !on_diagonal)) {
    entry.fail(fmt::format("the distance {} is not from 0 to the limit of {:g}", distance,
                           limits::kCoordinate));
  }
  entry.checked([&] { checked_count(column_, limits::kMatrixNodes, "nodes"); });
  matrix_.entries.push_back(on_diagonal ? 0 : distance);
}

void MatrixReader::end_row(const Json& row) {
  const std::size_t width = row.size();
  if (row_ == 0) {
    matrix_.size = static_cast<int>(width);
    matrix_.entries.reserve(std::min(width * width, file_bytes_ / 2));
  }
  if (std::cmp_not_equal(width, matrix_.size)) {
    row.fail(fmt::format("the row has {} {}, but the first has {}", width,
                         width == 1 ? "entry" : "entries", matrix_.size));
  }
  if (++row_ > matrix_.size) {
    row.fail(fmt::format("there are more rows than the {} columns; a matrix is square", width));
  }
  column_ = 0;
}

std::shared_ptr<const Matrix> MatrixReader::finish(const Json& rows) && {
  if (rows.size() == 0) rows.fail("the matrix is empty");
  if (row_ != matrix_.size) {
    rows.fail(fmt::format("it has {} columns, but ends after row {}; a matrix is square",
                          matrix_.size, row_ - 1));
  }
  return std::make_shared<const Matrix>(std::move(matrix_));
}

}  // namespace gridtour::io
