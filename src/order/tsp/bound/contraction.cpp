#include "order/tsp/bound/contraction.hpp"

#include <algorithm>

#include "order/tsp/rank.hpp"

namespace gridtour {
namespace {

constexpr std::uint64_t kNoLink = ~std::uint64_t{0};

}  // namespace

std::span<Contraction::Link> Contraction::reset(int parts, std::size_t links) {
  parts_ = parts;
  count_ = links;
  if (links_.size() < links) links_.resize(links);
  return {links_.data(), links};
}

void Contraction::run(std::vector<int>& tree) {
  while (count_ > 0) {
    const int before = parts_ - 1;
    find_lightest();
    merge_parts(tree);
    rename_links();
    if (4 * (parts_ - 1) > 3 * before) break;  // If none waits, a round halves them.
  }
}

void Contraction::find_lightest() {
  lightest_.assign(parts_, kNoLink);
  std::uint64_t* lightest = lightest_.data();
  std::uint64_t place = 0;
  for (const Link& link : links()) {
    const std::uint64_t key = std::uint64_t{link.rank} << 32 | place++;
    lightest[link.a] = std::min(lightest[link.a], key);
    lightest[link.b] = std::min(lightest[link.b], key);
  }
  lightest[kOutside] = kNoLink;
}

/// Joins each part along its lightest link, and numbers the new parts.
void Contraction::merge_parts(std::vector<int>& tree) {
  const int parts = parts_;
  parents_.resize(parts);
  names_.resize(parts);
  std::size_t edges = tree.size();
  tree.resize(edges + parts);
  int roots = 0;
  for (int part = 0; part < parts; ++part) {
    const std::uint64_t key = lightest_[part];
    const Link link = key == kNoLink ? Link{part, part, 0, 0} : links_[item_of(key)];
    const int other = link.a ^ link.b ^ part;
    // Two parts that choose the same link would point at each other: the lower one is the root.
    const int is_root =
        (static_cast<int>(lightest_[other] == key) & static_cast<int>(part <= other)) |
        static_cast<int>(other == kOutside);
    parents_[part] = other ^ ((other ^ part) & -is_root);
    names_[part] = roots;
    roots += is_root;
    tree[edges] = link.edge;
    edges += 1 - is_root;
  }
  tree.resize(edges);
  for (int part = 0; part < parts; ++part) {
    int root = parents_[parents_[parents_[parents_[part]]]];
    while (parents_[root] != root) root = parents_[root] = parents_[parents_[root]];
    parents_[part] = root;
    names_[part] = names_[root];
  }
  parts_ = roots;
}

void Contraction::rename_links() {
  Link* kept = links_.data();
  const int* names = names_.data();
  for (const Link& link : links()) {
    const int a = names[link.a];
    const int b = names[link.b];
    *kept = {a, b, link.rank, link.edge};
    kept += static_cast<int>(a != b);
  }
  count_ = kept - links_.data();
}

}  // namespace gridtour
