#include "order/atsp/assignment.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridtour::atsp {
namespace {

class Assigner {
 public:
  explicit Assigner(const CostMatrix& costs)
      : costs_(costs),
        size_(costs.size()),
        successors_(size_, kNone),
        predecessors_(size_, kNone),
        leaving_(size_),
        entering_(size_),
        far_(size_),
        via_(size_),
        order_(size_) {}

  /// Gives the node a successor, and others new ones, by Dijkstra's algorithm on reduced costs.
  void augment(int first) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::fill(far_, kUnreachable);
    int settled = 0;
    int to = kNone;
    for (int from = first; from != kNone; from = predecessors_[to]) {
      const Cost so_far = to == kNone ? 0 : far_[to];
      int nearest = settled;
      for (int k = settled; k < size_; ++k) {
        const int next = order_[k];
        if (const Cost cost = so_far + reduced(from, next); cost < far_[next]) {
          far_[next] = cost;
          via_[next] = from;
        }
        // Among ties, one that is still free ends the search.
        const Cost least = far_[order_[nearest]];
        if (far_[next] < least || (far_[next] == least && predecessors_[next] == kNone))
          nearest = k;
      }
      std::swap(order_[nearest], order_[settled]);
      to = order_[settled++];
    }
    leaving_[first] += far_[to];
    for (const int passed : std::span(order_).first(settled - 1)) {
      leaving_[predecessors_[passed]] += far_[to] - far_[passed];
      entering_[passed] -= far_[to] - far_[passed];
    }
    for (; to != kNone; to = std::exchange(successors_[via_[to]], to)) predecessors_[to] = via_[to];
  }

  [[nodiscard]] Assignment result() const {
    Cost cost = 0;
    for (int node = 0; node < size_; ++node) cost += costs_(node, successors_[node]);
    return {successors_, cost, CostMatrix::filled_each_way(size_, [&](int from, int to) {
              return reduced(from, to);
            })};
  }

 private:
  [[nodiscard]] Cost reduced(int from, int to) const {
    if (from == to || costs_(from, to) >= kUnreachable) return kUnreachable;
    return costs_(from, to) - leaving_[from] - entering_[to];
  }

  const CostMatrix& costs_;
  int size_;
  std::vector<int> successors_;
  std::vector<int> predecessors_;
  std::vector<Cost> leaving_;  // The two duals of each node.
  std::vector<Cost> entering_;
  std::vector<Cost> far_;
  std::vector<int> via_;
  std::vector<int> order_;  // The settled nodes, and then the others.
};

}  // namespace

std::optional<Assignment> assign(const CostMatrix& costs, const Budget& budget) {
  constexpr int kNodesBetweenChecks = 64;
  Assigner assigner(costs);
  for (int node = 0; node < costs.size(); ++node) {
    if ((node + 1) % kNodesBetweenChecks == 0) {
      budget.report();
      if (budget.spent()) return std::nullopt;
    }
    assigner.augment(node);
  }
  return assigner.result();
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
