#include "io/benchmarks/tsplib_matrix.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>

#include "base/find.hpp"
#include "io/text/numbers.hpp"

namespace gridtour::io {
namespace {

/// Which entries of each row are listed. A column of one triangle is a row of the other.
struct MatrixLayout {
  std::string_view name;
  bool left;
  bool diagonal;
  bool right;
};

constexpr std::array<MatrixLayout, 9> kMatrixLayouts{{
    {"full_matrix", true, true, true},
    {"upper_row", false, false, true},
    {"lower_col", false, false, true},
    {"lower_row", true, false, false},
    {"upper_col", true, false, false},
    {"upper_diag_row", false, true, true},
    {"lower_diag_col", false, true, true},
    {"lower_diag_row", true, true, false},
    {"upper_diag_col", true, true, false},
}};

[[noreturn]] void refuse_short_matrix(int size) {
  refuse("the EDGE_WEIGHT_SECTION is too short for a DIMENSION of {}", size);
}

double next_weight(Scanner& scanner, int size) {
  const std::string_view word = scanner.word();
  if (word.empty() || word == "EOF" || word.ends_with("_SECTION")) refuse_short_matrix(size);
  return parse_number(word, "a weight");
}

void read_matrix_row(Scanner& scanner, const MatrixLayout& layout, std::size_t row,
                     bool has_precedence, Matrix& matrix) {
  const std::size_t size = matrix.size;
  const std::size_t end = layout.right ? size : row + 1;
  for (std::size_t column = layout.left ? 0 : row; column < end; ++column) {
    if (column == row) {
      if (layout.diagonal) next_weight(scanner, matrix.size);  // Often a stand-in for "never".
      continue;
    }
    const double weight = next_weight(scanner, matrix.size);
    if ((weight < 0 && !(has_precedence && weight == -1)) || weight > limits::kCoordinate) {
      refuse("the weight {} is not from 0 to the limit of {:g}", weight, limits::kCoordinate);
    }
    matrix.entries[row * size + column] = weight;
    if (layout.left != layout.right) matrix.entries[column * size + row] = weight;
  }
}

}  // namespace

Matrix read_tsplib_matrix(Scanner& scanner, std::string_view layout, int size,
                          bool has_precedence) {
  const auto* const found = find_row(kMatrixLayouts, layout, &MatrixLayout::name);
  if (found == nullptr) {
    refuse("the EDGE_WEIGHT_FORMAT is {}, which is no matrix layout",
           layout.empty() ? "missing" : in_quotes(layout));
  }
  if (size > limits::kMatrixNodes) {
    refuse("the DIMENSION is past the limit of {} for a matrix", limits::kMatrixNodes);
  }
  // Half the entries are listed, in two bytes or more each: a false size takes no memory.
  const std::size_t entries = static_cast<std::size_t>(size) * size;
  if (scanner.rest().size() + size + 1 < entries) refuse_short_matrix(size);
  Matrix matrix{.size = size, .entries = std::vector<double>(entries)};
  for (int row = 0; row < size; ++row)
    read_matrix_row(scanner, *found, row, has_precedence, matrix);
  return matrix;
}

}  // namespace gridtour::io
