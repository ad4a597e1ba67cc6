#include "order/tsp/proof/polish.hpp"

#include <algorithm>
#include <array>

namespace gridtour::proof {
namespace {

class ChainPolisher {
 public:
  ChainPolisher(std::vector<int> tour, const NeighbourLists& neighbours, ProofState& state)
      : tour_(std::move(tour)),
        size_(state.size()),
        places_(size_),
        neighbours_(neighbours),
        state_(state) {
    for (int place = 0; place < size_; ++place) places_[tour_[place]] = place;
  }

  std::vector<int> run() {
    std::vector<int> waiting = nodes_with_new_edges();
    while (!waiting.empty() && !state_.must_stop()) {
      anchor_ = waiting.back();
      waiting.pop_back();
      for (const int step : {1, -1}) {
        const int loose = beside(anchor_, step);
        chain_.clear();
        if (state_.is_fixed(anchor_, loose)) continue;
        if (!extend(loose, state_.costs()(anchor_, loose))) continue;
        waiting.push_back(anchor_);
        waiting.insert(waiting.end(), chain_.begin(), chain_.end());
        break;
      }
    }
    return std::move(tour_);
  }

 private:
  /// How many ways a chain tries at each of its steps.
  static constexpr std::array kBreadths{5, 3, 2, 1, 1, 1, 1, 1};
  static constexpr std::int64_t kWorkPerStep = 100;

  [[nodiscard]] int wrapped(int place) const {
    return place < 0 ? place + size_ : place >= size_ ? place - size_ : place;
  }
  [[nodiscard]] int beside(int node, int step) const {
    return tour_[wrapped(places_[node] + step)];
  }

  /// Where the tour differs from the best one; everywhere, if it does not.
  [[nodiscard]] std::vector<int> nodes_with_new_edges() const {
    std::vector<int> nodes;
    const std::vector<int>& best = state_.tour();
    for (int place = 0; place < size_; ++place) {
      const int a = best[place];
      const int b = best[wrapped(place + 1)];
      if (beside(a, 1) != b && beside(a, -1) != b) nodes.insert(nodes.end(), {a, b});
    }
    return nodes.empty() ? tour_ : nodes;
  }

  /// Reverses the path from `first` to `last` that avoids the anchor, or else the rest of the tour.
  void reverse(int first, int last) {
    if (beside(anchor_, 1) != first) std::swap(first, last);
    int low = places_[first];
    int high = places_[last];
    int length = wrapped(high - low) + 1;
    if (2 * length > size_) {
      std::swap(low, high);
      low = wrapped(low + 1);
      high = wrapped(high - 1);
      length = size_ - length;
    }
    state_.charge(kWorkPerStep + length);
    for (; length > 1; length -= 2, low = wrapped(low + 1), high = wrapped(high - 1)) {
      std::swap(tour_[low], tour_[high]);
      places_[tour_[low]] = low;
      places_[tour_[high]] = high;
    }
  }

  [[nodiscard]] bool was_added(int a, int b) const {
    for (std::size_t i = 0; i < chain_.size(); i += 3) {
      if (std::minmax(chain_[i], chain_[i + 1]) == std::minmax(a, b)) return true;
    }
    return false;
  }

  /// `gain` counts the edge from the anchor to `loose` as removed. Undoes its moves if it fails.
  bool extend(int loose, Cost gain) {
    const std::size_t depth = chain_.size() / 3;
    if (depth == kBreadths.size()) return false;
    int tries = kBreadths[depth];
    for (const Neighbour& joined : neighbours_[loose]) {
      if (joined.cost >= gain) break;
      const int freed = beside(joined.node, beside(anchor_, 1) == loose ? -1 : 1);
      if (joined.node == anchor_ || freed == loose) continue;
      if (state_.is_fixed(joined.node, freed) || was_added(joined.node, freed)) continue;
      const Cost new_gain = gain - joined.cost + state_.costs()(joined.node, freed);
      reverse(loose, freed);
      chain_.insert(chain_.end(), {loose, joined.node, freed});
      if (new_gain > state_.costs()(anchor_, freed) || extend(freed, new_gain)) return true;
      chain_.resize(3 * depth);
      reverse(freed, loose);
      if (--tries == 0) break;
    }
    return false;
  }

  std::vector<int> tour_;
  int size_;
  std::vector<int> places_;
  const NeighbourLists& neighbours_;
  ProofState& state_;
  int anchor_ = 0;
  std::vector<int> chain_;  ///< For each move: the ends of the added edge, then the freed node.
};

}  // namespace

std::vector<int> polish_tour(std::vector<int> tour, const NeighbourLists& neighbours,
                             ProofState& state) {
  return ChainPolisher(std::move(tour), neighbours, state).run();
}

}  // namespace gridtour::proof
