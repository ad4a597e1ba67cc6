#include "order/tsp/bound/sparse_tree.hpp"

#include <algorithm>
#include <bit>

namespace gridtour {
namespace {

constexpr std::uint64_t kNoLink = ~std::uint64_t{0};

/// A whole number that sorts as the weight does.
std::uint32_t rank_of(double weight) {
  const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(weight));
  return static_cast<std::uint32_t>(bits) ^ (static_cast<std::uint32_t>(bits >> 31) | 1U << 31);
}

}  // namespace

const std::vector<int>& SparseTree::find(std::span<const Edge> edges,
                                         std::span<const double> penalties) {
  auto parts = static_cast<int>(penalties.size());
  links_.resize(edges.size());
  tree_.clear();
  std::size_t count = 0;
  const auto keep = [&](const Link& link) {
    const std::uint64_t key = std::uint64_t{link.rank} << 32 | count;
    lightest_[link.a] = std::min(lightest_[link.a], key);
    lightest_[link.b] = std::min(lightest_[link.b], key);
    links_[count++] = link;
  };
  lightest_.assign(parts, kNoLink);
  for (const Edge& edge : edges) {
    keep({edge.a, edge.b, rank_of(penalised(edge, penalties)), static_cast<int>(count)});
  }
  while (count > 0) {
    parts = merge_parts(parts);
    std::size_t crossing = 0;
    for (Link link : std::span(links_.data(), count)) {
      link.a = names_[link.a];
      link.b = names_[link.b];
      links_[crossing] = link;
      crossing += static_cast<std::size_t>(link.a != link.b);
    }
    lightest_.assign(parts, kNoLink);
    for (count = 0; count < crossing;) keep(links_[count]);
  }
  return tree_;
}

/// Joins each part along its lightest link, and numbers the new parts. Returns their count.
int SparseTree::merge_parts(int parts) {
  parents_.resize(parts);
  names_.resize(parts);
  std::size_t edges = tree_.size();
  tree_.resize(edges + parts);
  int roots = 0;
  for (int part = 0; part < parts; ++part) {
    const std::uint64_t key = lightest_[part];
    const Link link = key == kNoLink ? Link{part, part, 0, 0} : links_[key & 0xffff'ffff];
    const int other = link.a ^ link.b ^ part;
    // Two parts that choose the same link would point at each other: the lower one is the root.
    const int is_root = static_cast<int>(lightest_[other] == key) & static_cast<int>(part <= other);
    parents_[part] = is_root != 0 ? part : other;
    names_[part] = roots;
    roots += is_root;
    tree_[edges] = link.edge;
    edges += 1 - is_root;
  }
  tree_.resize(edges);
  for (int part = 0; part < parts; ++part) {
    int root = parents_[parents_[parents_[part]]];
    while (parents_[root] != root) root = parents_[root] = parents_[parents_[root]];
    parents_[part] = root;
    names_[part] = names_[root];
  }
  return roots;
}

}  // namespace gridtour
