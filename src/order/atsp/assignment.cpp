#include "order/atsp/assignment.hpp"

#include <algorithm>
#include <utility>

#include "order/atsp/augmenter.hpp"

namespace gridtour::atsp {

std::optional<Assignment> assign(const CostMatrix& costs, const Budget& budget) {
  constexpr int kNodesBetweenChecks = 64;
  Augmenter augmenter(costs);
  std::vector<AssignedNode> nodes(costs.size());
  Assignment assignment;
  for (int node = 0; node < costs.size(); ++node) {
    if ((node + 1) % kNodesBetweenChecks == 0) {
      budget.report();
      if (budget.spent()) return std::nullopt;
    }
    assignment.cost += augmenter.augment(nodes, node, kUnreachable);
  }
  for (const AssignedNode& node : nodes) assignment.successors.push_back(node.successor);
  assignment.reduced = CostMatrix::filled_each_way(costs.size(), [&](int from, int to) {
    const Cost cost = costs(from, to);
    return cost >= kUnreachable ? cost : cost - nodes[from].leaving - nodes[to].entering;
  });
  return assignment;
}

Cost cost_of_tour(const CostMatrix& costs, std::span<const int> tour) {
  Cost cost = 0;
  for (int previous = tour.back(); const int node : tour)
    cost += costs(std::exchange(previous, node), node);
  return cost;
}

std::vector<int> patched_tour(const CostMatrix& costs, std::vector<int> successors) {
  const int size = costs.size();
  std::vector<int> loop_of(size, kNone);
  std::vector<std::vector<int>> loops;
  for (int first = 0; first < size; ++first) {
    if (loop_of[first] == kNone) loops.emplace_back();
    for (int node = first; loop_of[node] == kNone; node = successors[node]) {
      loop_of[node] = static_cast<int>(loops.size()) - 1;
      loops.back().push_back(node);
    }
  }
  const auto size_of = [&](const std::vector<int>& loop) {
    return loop.empty() ? size : std::ssize(loop);
  };
  for (std::size_t joins = 1; joins < loops.size(); ++joins) {
    const std::vector<int> smallest =
        std::exchange(*std::ranges::min_element(loops, {}, size_of), {});
    Edge best{kNone, kNone, 0};
    for (const int a : smallest) {
      for (int b = 0; b < size; ++b) {
        const Cost added = costs(a, successors[b]) + costs(b, successors[a]) -
                           costs(a, successors[a]) - costs(b, successors[b]);
        if (loop_of[b] != loop_of[a] && (best.a == kNone || added < best.cost))
          best = {a, b, added};
      }
    }
    std::swap(successors[best.a], successors[best.b]);
    for (const int node : smallest) loops[loop_of[node] = loop_of[best.b]].push_back(node);
  }
  std::vector<int> tour{0};
  while (std::ssize(tour) < size) tour.push_back(successors[tour.back()]);
  return tour;
}

}  // namespace gridtour::atsp
