#pragma once

#include <span>
#include <vector>

#include "order/tsp/bound/contraction.hpp"
#include "order/tsp/rank.hpp"
#include "problem/distances.hpp"

namespace gridtour {

/// As `SparseTree`, but on one thread, and for edges that may change and come in any order.
class PlainTree {
 public:
  /// The numbers of the edges of a minimum spanning forest.
  const std::vector<int>& find(std::span<const Edge> edges, std::span<const double> penalties) {
    const auto links = contraction_.reset(static_cast<int>(penalties.size()) + 1, edges.size());
    for (int number = 0; number < std::ssize(edges); ++number) {
      const Edge& edge = edges[number];
      const auto rank = static_cast<std::uint32_t>(ranked(penalised(edge, penalties), 0) >> 32);
      links[number] = {edge.a + 1, edge.b + 1, rank, number};
    }
    tree_.clear();
    while (!contraction_.links().empty()) contraction_.run(tree_);
    return tree_;
  }

 private:
  Contraction contraction_;
  std::vector<int> tree_;
};

}  // namespace gridtour
