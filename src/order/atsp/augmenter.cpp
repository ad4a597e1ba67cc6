#include "order/atsp/augmenter.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridtour::atsp {

Cost Augmenter::augment(std::span<AssignedNode> nodes, int first, Cost most) {
  const int size = costs_.size();
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::fill(far_, kUnreachable);
  int settled = 0;
  int to = kNone;
  for (int from = first; from != kNone; from = nodes[to].predecessor) {
    const Cost* row = costs_.row(from);
    const Cost so_far = (to == kNone ? 0 : far_[to]) - nodes[from].leaving;
    const std::uint64_t banned = nodes[from].banned;
    int nearest = settled;
    Cost least = 2 * kUnreachable;
    for (int k = settled; k < size; ++k) {
      const int next = order_[k];
      const Cost cost = so_far + row[next] - nodes[next].entering;
      if (cost < far_[next] && next != from && (banned >> (next & 63) & 1U) == 0) {
        far_[next] = cost;
        via_[next] = from;
      }
      // Among ties, one that is still free ends the search.
      const Cost rank = 2 * far_[next] - static_cast<Cost>(nodes[next].predecessor == kNone);
      nearest = rank < least ? k : nearest;
      least = std::min(least, rank);
    }
    std::swap(order_[nearest], order_[settled]);
    to = order_[settled++];
    if (far_[to] > most) return far_[to];
  }
  const Cost added = far_[to];
  nodes[first].leaving += added;
  for (const int passed : std::span(order_).first(settled - 1)) {
    nodes[nodes[passed].predecessor].leaving += added - far_[passed];
    nodes[passed].entering -= added - far_[passed];
  }
  for (; to != kNone; to = std::exchange(nodes[via_[to]].successor, to)) {
    nodes[to].predecessor = via_[to];
  }
  return added;
}

}  // namespace gridtour::atsp
