#include "io/benchmarks/sop.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <utility>

#include "io/benchmarks/tsplib_matrix.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

/// A -1 says that the column's node comes before the row's. The first and last are no targets.
std::vector<Target> ordered_targets(const Matrix& matrix) {
  const std::size_t size = matrix.size;
  std::vector<Target> targets;
  std::int64_t count = 0;
  for (std::size_t row = 1; row + 1 < size; ++row) {
    targets.push_back({.at = {static_cast<double>(row), 0}, .name = std::to_string(row + 1)});
    for (std::size_t column = 1; column + 1 < size; ++column) {
      if (matrix.entries[row * size + column] >= 0) continue;
      checked_count(++count, limits::kPrecedences, "entries of after");
      targets.back().rules.edit().after.emplace_back(static_cast<int>(column - 1));
    }
  }
  return targets;
}

/// No plan takes a leg that is marked -1, nor the one from the first node to the last, which files
/// mark 1000000. Each gets the largest true weight, so that it looks neither near nor out of scale.
void replace_marks(Matrix& matrix) {
  constexpr double kNoWay = 1'000'000;
  double& direct = matrix.entries[matrix.size - 1];
  if (matrix.size > 2 && direct == kNoWay) direct = -1;
  const double largest = std::ranges::max(matrix.entries);
  std::ranges::replace(matrix.entries, -1.0, largest);
}

}  // namespace

Job read_sop_section(Scanner& scanner, std::string_view layout, int size) {
  if (layout != "full_matrix") refuse("the TYPE SOP needs the EDGE_WEIGHT_FORMAT FULL_MATRIX");
  // Most files repeat the DIMENSION before the weights.
  if (Scanner ahead = scanner; to_number(ahead.word()) == size) scanner = ahead;
  Matrix matrix = read_tsplib_matrix(scanner, layout, size, true);
  Job job{.start = Position(0, 0),
          .end = End::at(Position(size - 1, 0)),
          .targets = ordered_targets(matrix),
          .names_nodes = true,
          .first_node = 1};
  replace_marks(matrix);
  job.matrix = std::make_shared<const Matrix>(std::move(matrix));
  return job;
}

}  // namespace gridtour::io
