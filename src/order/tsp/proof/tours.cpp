#include "order/tsp/proof/tours.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace gridtour::proof {

std::vector<int> tour_from_edges(const CostMatrix& costs, std::span<const Edge> edges) {
  const int size = costs.size();
  std::vector<std::array<int, 2>> links(size, {kNone, kNone});
  std::vector<int> far_end(size);
  std::iota(far_end.begin(), far_end.end(), 0);
  std::vector<int> ends = far_end;
  const auto is_inner = [&](int node) { return links[node][1] != kNone; };
  const auto link = [&](int from, int to) { links[from][links[from][0] == kNone ? 0 : 1] = to; };
  for (const Edge& edge : edges) {
    if (is_inner(edge.a) || is_inner(edge.b) || far_end[edge.a] == edge.b) continue;
    if (links[edge.a][0] == edge.b) continue;
    link(edge.a, edge.b);
    link(edge.b, edge.a);
    const int end_a = far_end[edge.a];
    const int end_b = far_end[edge.b];
    far_end[end_a] = end_b;
    far_end[end_b] = end_a;
  }

  std::erase_if(ends, is_inner);
  std::vector<int> tour;
  while (!ends.empty()) {
    const Cost* row = costs.row(tour.empty() ? ends.front() : tour.back());
    const int first =
        *std::min_element(ends.begin(), ends.end(), [&](int a, int b) { return row[a] < row[b]; });
    for (int node = first, previous = kNone; node != kNone;) {
      tour.push_back(node);
      const int next = links[node][links[node][0] == previous ? 1 : 0];
      previous = node;
      node = next;
    }
    std::erase_if(ends, [&](int end) { return end == first || end == tour.back(); });
  }
  return tour;
}

}  // namespace gridtour::proof
