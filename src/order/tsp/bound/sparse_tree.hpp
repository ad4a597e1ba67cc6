#pragma once

#include <span>
#include <vector>

#include "order/tsp/blocks.hpp"
#include "order/tsp/bound/contraction.hpp"

namespace gridtour {

/// Minimum spanning trees of one sparse graph under changing penalties, by Boruvka's algorithm in
/// single precision: quick enough to repeat hundreds of times, and only ever used as a graph. Each
/// block is contracted by itself, and then the little that is left of them all.
class SparseTree {
 public:
  /// The edges are as `NeighbourLists::edges` gives them, and must outlive this.
  SparseTree(int nodes, std::span<const Edge> edges, Workers& workers);

  /// The numbers of the tree's edges: a list of those within each block, and a last of the rest.
  const std::vector<std::vector<int>>& find(std::span<const double> penalties);

 private:
  using Link = Contraction::Link;

  /// What is left of a block.
  struct Remainder {
    int parts = 0;
    std::vector<Link> links;
  };

  void contract(const Block& block, std::span<const double> penalties, Contraction& contraction);
  void join_remainders();

  int nodes_;
  std::span<const Edge> edges_;
  Workers& workers_;
  std::vector<std::vector<int>> incoming_;  // For each block, the edges from earlier ones.
  std::vector<Contraction> contractions_;   // One for each worker.
  std::vector<Remainder> remainders_;
  std::vector<std::vector<int>> tree_;
};

}  // namespace gridtour
