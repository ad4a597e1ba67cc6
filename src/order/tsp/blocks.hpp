// Nodes are numbered along a space-filling curve, so a range of numbers is a compact region whose
// data fits in the processor's cache. Threads take one such block each, and leave what crosses its
// border for afterwards. Blocks depend on the size alone, so results do not depend on the threads.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "base/workers.hpp"
#include "problem/distances.hpp"

namespace gridtour {

struct Block {
  static constexpr int kNodes = 16'384;
  static int count(int nodes) { return (nodes + kNodes - 1) / kNodes; }

  int number = 0;
  int begin = 0;
  int end = 0;

  [[nodiscard]] int size() const { return end - begin; }
  [[nodiscard]] bool has(int node) const { return begin <= node && node < end; }
  /// The range of the edges that begin here, among edges that are sorted by their first nodes.
  [[nodiscard]] std::pair<int, int> range_in(std::span<const Edge> edges) const {
    const auto first_from = [&](int node) {
      return static_cast<int>(std::ranges::lower_bound(edges, node, {}, &Edge::a) - edges.begin());
    };
    return {first_from(begin), first_from(end)};
  }
};

/// Runs `task(block, worker)` for each block of the nodes.
template <class Task>
void for_each_block(Workers& workers, int nodes, Task&& task) {
  workers.for_each(Block::count(nodes), [&](int number, int worker) {
    const int begin = number * Block::kNodes;
    task(Block{number, begin, std::min(nodes, begin + Block::kNodes)}, worker);
  });
}

}  // namespace gridtour
