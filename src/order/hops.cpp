#include "order/hops.hpp"

#include <algorithm>

#include "problem/evaluate.hpp"

namespace gridtour {

const std::vector<Neighbour>& Hops::tree_from(int node, Cost limit) {
  constexpr std::size_t kMostEntries = 4'000'000;
  if (trees_.size() * depots_.size() > kMostEntries) trees_.clear();
  const auto [found, is_new] = trees_.try_emplace({node, limit});
  std::vector<Neighbour>& tree = found->second;
  if (!is_new) return tree;
  tree.assign(depots_.size(), {kNone, kUnreachable});
  std::vector<bool> is_settled(tree.size());
  for (int last = kNone;;) {
    const int from = last == kNone ? node : depots_[last];
    const Cost so_far = last == kNone ? 0 : tree[last].cost;
    int nearest = kNone;
    for (int k = 0; k < std::ssize(tree); ++k) {
      if (is_settled[k]) continue;
      const Cost most = std::min(limit, tree[k].cost - so_far);
      if (const Cost leg = below_(from, depots_[k], most); leg < most) {
        tree[k] = {last, so_far + leg};
      }
      if (tree[k].cost < (nearest == kNone ? kUnreachable : tree[nearest].cost)) nearest = k;
    }
    if (nearest == kNone) return tree;
    is_settled[last = nearest] = true;
  }
}

bool Hops::append(int from, int to, double range, Itinerary& visits) {
  if (from == kNone || to == kNone) return true;
  const Cost limit = to_cost(range) + 1;
  if (below_(from, to, limit) < limit) return true;
  const std::vector<Neighbour>& tree = tree_from(from, limit);
  Neighbour last{kNone, kUnreachable};
  for (int k = 0; k < std::ssize(tree); ++k) {
    const Cost most = std::min(limit, last.cost - tree[k].cost);
    if (const Cost leg = below_(depots_[k], to, most); leg < most) {
      last = {k, tree[k].cost + leg};
    }
  }
  const std::ptrdiff_t first = std::ssize(visits);
  for (int k = last.node; k != kNone; k = tree[k].node) visits.push_back({kNone, depots_[k]});
  std::reverse(visits.begin() + first, visits.end());
  return last.node != kNone;
}

}  // namespace gridtour
