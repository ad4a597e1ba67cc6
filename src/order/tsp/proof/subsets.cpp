#include "order/tsp/proof/subsets.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace gridtour::proof {
namespace {

/// Paths that leave `home` and visit a set of the other nodes, which are the bits of a mask.
class SubsetPaths {
 public:
  SubsetPaths(const ProofState& state, int home)
      : costs_(state.costs()),
        home_(home),
        count_(state.size() - 1),
        nodes_(count_),
        best_(static_cast<std::size_t>(count_) << count_) {
    std::iota(nodes_.begin(), nodes_.end(), 0);
    if (home < count_) nodes_[home] = count_;
    for (unsigned set = 1; set <= everything(); ++set) {
      for (unsigned rest = set; rest != 0; rest &= rest - 1) {
        const int last = std::countr_zero(rest);
        const int node = nodes_[last];
        const unsigned before = set ^ (1U << last);
        const bool may_be_first = !state.task().fixed || state.is_fixed(home, node);
        const Cost as_first = may_be_first ? costs_(home, node) : kUnreachable;
        best_[index(set, last)] = before == 0 ? as_first : best_way(before, node).cost;
      }
    }
  }

  [[nodiscard]] std::vector<int> best_tour() const {
    std::vector<int> tour{home_};
    for (unsigned set = everything(); set != 0;) {
      const int last = best_way(set, tour.back()).node;
      tour.push_back(nodes_[last]);
      set ^= 1U << last;
    }
    return tour;
  }

 private:
  [[nodiscard]] unsigned everything() const { return (1U << count_) - 1; }
  [[nodiscard]] std::size_t index(unsigned set, int last) const {
    return static_cast<std::size_t>(set) * count_ + last;
  }

  /// The best path through `set` and on to `node`: its last bit in the set, and its cost.
  [[nodiscard]] Neighbour best_way(unsigned set, int node) const {
    Neighbour way{std::countr_zero(set), kUnreachable};
    const Cost* row = costs_.row(node);
    for (unsigned rest = set; rest != 0; rest &= rest - 1) {
      const int last = std::countr_zero(rest);
      const Cost cost = best_[index(set, last)] + row[nodes_[last]];
      if (cost < way.cost) way = {last, cost};
    }
    return way;
  }

  const CostMatrix& costs_;
  int home_;
  int count_;
  std::vector<int> nodes_;
  std::vector<Cost> best_;
};

}  // namespace

void prove_by_subsets(ProofState& state) {
  const int home = state.task().fixed ? state.task().fixed->first : 0;
  state.offer(SubsetPaths(state, home).best_tour());
  state.finish();
}

}  // namespace gridtour::proof
