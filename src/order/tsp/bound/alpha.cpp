#include "order/tsp/bound/alpha.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "order/tsp/blocks.hpp"
#include "order/tsp/rank.hpp"

namespace gridtour {

// Kruskal's merges, kept without path compression, form a shallow tree whose weights rise towards
// the root. The heaviest edge on the way between two nodes is the merge that first joined them.
std::vector<float> alpha_values(std::span<const Edge> edges, std::span<const int> tree,
                                std::span<const double> penalties, Workers& workers) {
  std::vector<std::uint64_t> order;
  order.reserve(tree.size());
  for (const int edge : tree) order.push_back(ranked(penalised(edges[edge], penalties), edge));
  sort_by_rank(order);
  struct Merge {
    int a;
    int b;
    double weight;
  };
  std::vector<Merge> merges;
  merges.reserve(tree.size());
  for (const std::uint64_t key : order) {
    const Edge& edge = edges[item_of(key)];
    merges.push_back({edge.a, edge.b, penalised(edge, penalties)});
  }

  struct Member {
    int parent = -1;  // A root holds minus its size.
    int merge = std::numeric_limits<int>::max();
  };
  std::vector<Member> members(penalties.size());
  const auto root_of = [&](int node) {
    while (members[node].parent >= 0) node = members[node].parent;
    return node;
  };
  for (int merge = 0; merge < static_cast<int>(merges.size()); ++merge) {
    int a = root_of(merges[merge].a);
    int b = root_of(merges[merge].b);
    if (members[a].parent > members[b].parent) std::swap(a, b);
    members[a].parent += members[b].parent;
    members[b] = {a, merge};
  }

  std::vector<float> alphas(edges.size());
  const auto nodes = static_cast<int>(penalties.size());
  for_each_block(workers, nodes, [&](const Block& block, int /*worker*/) {
    const auto [first, last] = block.range_in(edges);
    for (int k = first; k < last; ++k) {
      int merge = 0;
      for (int a = edges[k].a, b = edges[k].b; a != b; a = members[a].parent) {
        if (members[a].merge > members[b].merge) std::swap(a, b);
        merge = members[a].merge;
      }
      const double alpha = penalised(edges[k], penalties) - merges[merge].weight;
      alphas[k] = static_cast<float>(std::max(0.0, alpha));
    }
  });
  for (const int edge : tree) alphas[edge] = kInTheTree;
  return alphas;
}

}  // namespace gridtour
