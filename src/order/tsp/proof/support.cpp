#include "order/tsp/proof/support.hpp"

#include <algorithm>
#include <numeric>

#include "problem/cost.hpp"

namespace gridtour::proof {
namespace {

/// The edges between the groups of nodes, with parallel ones added up.
std::vector<UsedEdge> edges_between(const Support& graph, const std::vector<int>& group_of,
                                    int groups) {
  std::vector<UsedEdge> edges;
  edges.reserve(graph.edges().size());
  std::vector<int> first_from(groups, kNone);
  std::vector<int> next_from;
  next_from.reserve(graph.edges().size());
  for (const UsedEdge& edge : graph.edges()) {
    const auto [a, b] = std::minmax(group_of[edge.a], group_of[edge.b]);
    if (a == b) continue;
    int twin = first_from[a];
    while (twin != kNone && edges[twin].b != b) twin = next_from[twin];
    if (twin != kNone) {
      edges[twin].use += edge.use;
    } else {
      next_from.push_back(first_from[a]);
      first_from[a] = static_cast<int>(edges.size());
      edges.push_back({a, b, edge.use});
    }
  }
  return edges;
}

}  // namespace

Support::Support(int size, std::vector<UsedEdge> edges)
    : edges_(std::move(edges)),
      starts_(size + 1),
      arcs_(2 * edges_.size()),
      degrees_(size),
      marks_(size) {
  for (const UsedEdge& edge : edges_) {
    ++starts_[edge.a];
    ++starts_[edge.b];
    degrees_[edge.a] += edge.use;
    degrees_[edge.b] += edge.use;
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int index = 0; index < std::ssize(edges_); ++index) {
    const UsedEdge& edge = edges_[index];
    arcs_[--starts_[edge.a]] = {edge.b, index, edge.use};
    arcs_[--starts_[edge.b]] = {edge.a, index, edge.use};
  }
}

double Support::crossing(const NodeSet& set) const {
  marks_.assign(set);
  double total = 0;
  for (const int node : set) {
    for (const Arc& arc : arcs(node)) {
      if (!marks_.has(arc.to)) total += arc.use;
    }
  }
  return total;
}

double Support::violation(const Cut& cut) const {
  double missing = cut.limit;
  for (const NodeSet& set : cut.sets) missing -= crossing(set);
  return missing;
}

ShrunkSupport::ShrunkSupport(const Support& support)
    : graph_(support), leaders_(support.size()), next_member_(support.size(), kNone) {
  std::iota(leaders_.begin(), leaders_.end(), 0);
  first_member_ = last_member_ = leaders_;
}

NodeSet ShrunkSupport::expand(std::span<const int> nodes) const {
  NodeSet set;
  for (const int node : nodes) {
    for (int member = first_member_[node]; member != kNone; member = next_member_[member]) {
      set.push_back(member);
    }
  }
  return set;
}

int ShrunkSupport::leader(int node) {
  while (leaders_[node] != node) node = leaders_[node] = leaders_[leaders_[node]];
  return node;
}

bool ShrunkSupport::shrink() {
  std::vector<int> group_of(graph_.size(), kNone);
  int groups = 0;
  for (int node = 0; node < graph_.size(); ++node) {
    int& group = group_of[leader(node)];
    // A group's number is at most its first node's, so the lists can move down in place.
    if (group == kNone) {
      group = groups++;
      first_member_[group] = first_member_[node];
    } else {
      next_member_[last_member_[group]] = first_member_[node];
    }
    last_member_[group] = last_member_[node];
    group_of[node] = group;
  }
  if (groups == graph_.size()) return false;
  graph_ = Support(groups, edges_between(graph_, group_of, groups));
  std::iota(leaders_.begin(), leaders_.begin() + groups, 0);
  return true;
}

}  // namespace gridtour::proof
