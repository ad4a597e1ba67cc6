#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour {

/// Minimum spanning trees of one sparse graph under changing penalties, by Boruvka's algorithm in
/// single precision: quick enough to repeat hundreds of times, and only ever used as a graph.
class SparseTree {
 public:
  /// The numbers of the tree's edges.
  const std::vector<int>& find(std::span<const Edge> edges, std::span<const double> penalties);

 private:
  struct Link {
    int a;
    int b;
    std::uint32_t rank;
    int edge;
  };

  int merge_parts(int parts);

  std::vector<Link> links_;
  std::vector<std::uint64_t> lightest_;
  std::vector<int> parents_;
  std::vector<int> names_;
  std::vector<int> tree_;
};

}  // namespace gridtour
