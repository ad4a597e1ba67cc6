// Writes cuts as sparse rows over the LP's edges.
#pragma once

#include <span>
#include <vector>

#include "order/tsp/proof/prices.hpp"
#include "order/tsp/proof/support.hpp"

namespace gridtour::proof {

/// Since every degree is 2, a set's crossings are twice its nodes less twice the edges within it.
/// A row counts each set in whichever way has fewer terms.
struct CutRow {
  CutPtr cut;
  std::vector<bool> counts_within{};  ///< For each set.

  /// What the row's terms must add up to, for so many crossings.
  [[nodiscard]] double level(int crossings) const;
};

/// Rows or columns, as Clp takes them.
struct SparseLines {
  std::vector<int> starts{0};
  std::vector<int> indices;
  std::vector<double> values;

  [[nodiscard]] SparseLines transposed(int lines) const;
};

class RowWriter {
 public:
  RowWriter(int size, std::span<const Link> edges);

  [[nodiscard]] bool has(Link edge) const;
  [[nodiscard]] CutRow sparsest_row(CutPtr cut);
  /// Appends a line, whose indices are places in `edges`.
  void write(const CutRow& row, SparseLines& lines);
  void write_degree(int node, SparseLines& lines) const;

 private:
  Support graph_;
  NodeMarks inside_;
  std::vector<int> coefficients_;
};

}  // namespace gridtour::proof
