#include "problem/distances.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace gridtour {

NeighbourLists::NeighbourLists(int size, std::span<const Edge> edges, Ends ends)
    : starts_(static_cast<std::size_t>(size) + 1),
      entries_((ends == Ends::both ? 2 : 1) * edges.size()) {
  for (const Edge& edge : edges) {
    if (ends != Ends::second) ++starts_[edge.a];
    if (ends != Ends::first) ++starts_[edge.b];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Edge& edge : edges) {
    if (ends != Ends::second) entries_[--starts_[edge.a]] = {edge.b, edge.cost};
    if (ends != Ends::first) entries_[--starts_[edge.b]] = {edge.a, edge.cost};
  }

  std::vector<int> listed_by(size, kNone);
  std::size_t kept = 0;
  for (int node = 0; node < size; ++node) {
    const std::span list(entries_.data() + starts_[node], entries_.data() + starts_[node + 1]);
    std::sort(list.begin(), list.end(), [](const Neighbour& p, const Neighbour& q) {
      return std::tie(p.cost, p.node) < std::tie(q.cost, q.node);
    });
    starts_[node] = kept;
    listed_by[node] = node;
    for (const Neighbour neighbour : list) {
      if (listed_by[neighbour.node] == node) continue;
      listed_by[neighbour.node] = node;
      entries_[kept++] = neighbour;
    }
  }
  starts_[size] = kept;
  entries_.resize(kept);
  entries_.shrink_to_fit();
}

std::vector<Edge> NeighbourLists::edges() const {
  std::vector<Edge> result;
  result.reserve(entries_.size() / 2);
  for (int node = 0; node < size(); ++node) {
    const std::ptrdiff_t first = std::ssize(result);
    for (const Neighbour& neighbour : (*this)[node]) {
      if (node < neighbour.node) result.push_back({node, neighbour.node, neighbour.cost});
    }
    std::ranges::sort(result.begin() + first, result.end(), {}, &Edge::b);
  }
  return result;
}

}  // namespace gridtour
