#include "order/tsp/bound/alpha.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace gridtour {

// Kruskal's merges, kept without path compression, form a shallow tree whose weights rise towards
// the root. The heaviest edge on the way between two nodes is the merge that first joined them.
std::vector<float> alpha_values(std::span<const Edge> edges, std::span<const int> tree,
                                std::span<const double> penalties) {
  std::vector<std::pair<double, int>> merges;
  merges.reserve(tree.size());
  for (const int edge : tree) merges.emplace_back(penalised(edges[edge], penalties), edge);
  std::ranges::sort(merges);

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
    int a = root_of(edges[merges[merge].second].a);
    int b = root_of(edges[merges[merge].second].b);
    if (members[a].parent > members[b].parent) std::swap(a, b);
    members[a].parent += members[b].parent;
    members[b] = {a, merge};
  }

  std::vector<float> alphas;
  alphas.reserve(edges.size());
  for (const Edge& edge : edges) {
    int merge = 0;
    for (int a = edge.a, b = edge.b; a != b; a = members[a].parent) {
      if (members[a].merge > members[b].merge) std::swap(a, b);
      merge = members[a].merge;
    }
    alphas.push_back(
        static_cast<float>(std::max(0.0, penalised(edge, penalties) - merges[merge].first)));
  }
  for (const int edge : tree) alphas[edge] = kInTheTree;
  return alphas;
}

}  // namespace gridtour
