#include "order/tsp/proof/rows.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridtour::proof {
namespace {

Support graph_of_links(int size, std::span<const Link> links) {
  std::vector<UsedEdge> edges;
  edges.reserve(links.size());
  for (const Link& link : links) edges.push_back({link.a, link.b});
  return {size, std::move(edges)};
}

}  // namespace

double CutRow::level(int crossings) const {
  for (std::size_t i = 0; i < counts_within.size(); ++i) {
    if (counts_within[i]) crossings -= 2 * static_cast<int>(cut->sets[i].size());
  }
  return crossings;
}

SparseLines SparseLines::transposed(int lines) const {
  SparseLines result{std::vector<int>(lines + 1), indices, values};
  for (const int index : indices) ++result.starts[index];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  for (int line = static_cast<int>(starts.size()) - 2; line >= 0; --line) {
    for (int entry = starts[line]; entry < starts[line + 1]; ++entry) {
      const int place = --result.starts[indices[entry]];
      result.indices[place] = line;
      result.values[place] = values[entry];
    }
  }
  return result;
}

RowWriter::RowWriter(int size, std::span<const Link> edges)
    : graph_(graph_of_links(size, edges)), inside_(size), coefficients_(edges.size()) {}

bool RowWriter::has(Link edge) const {
  const auto arcs = graph_.arcs(edge.a);
  return std::any_of(arcs.begin(), arcs.end(),
                     [&](const Support::Arc& arc) { return arc.to == edge.b; });
}

CutRow RowWriter::sparsest_row(CutPtr cut) {
  CutRow row{std::move(cut)};
  for (const NodeSet& set : row.cut->sets) {
    inside_.assign(set);
    int balance = 0;  // An edge within is met from both ends.
    for (const int node : set) {
      for (const Support::Arc& arc : graph_.arcs(node)) balance += inside_.has(arc.to) ? -1 : 2;
    }
    row.counts_within.push_back(balance > 0);
  }
  return row;
}

void RowWriter::write(const CutRow& row, SparseLines& lines) {
  const std::size_t first = lines.indices.size();
  for (std::size_t i = 0; i < row.cut->sets.size(); ++i) {
    const bool within = row.counts_within[i];
    inside_.assign(row.cut->sets[i]);
    for (const int node : row.cut->sets[i]) {
      for (const Support::Arc& arc : graph_.arcs(node)) {
        if (inside_.has(arc.to) != within) continue;
        lines.indices.push_back(arc.edge);
        coefficients_[arc.edge] += within ? -1 : 1;
      }
    }
  }
  std::size_t kept = first;
  for (std::size_t i = first; i < lines.indices.size(); ++i) {
    const int coefficient = std::exchange(coefficients_[lines.indices[i]], 0);
    if (coefficient == 0) continue;
    lines.indices[kept++] = lines.indices[i];
    lines.values.push_back(coefficient);
  }
  lines.indices.resize(kept);
  lines.starts.push_back(static_cast<int>(kept));
}

void RowWriter::write_degree(int node, SparseLines& lines) const {
  for (const Support::Arc& arc : graph_.arcs(node)) {
    lines.indices.push_back(arc.edge);
    lines.values.push_back(1);
  }
  lines.starts.push_back(static_cast<int>(lines.indices.size()));
}

}  // namespace gridtour::proof
