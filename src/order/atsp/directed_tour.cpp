#include "order/atsp/directed_tour.hpp"

#include <algorithm>
#include <array>

namespace gridtour::atsp {

DirectedTour::DirectedTour(std::vector<int> nodes)
    : size_(static_cast<int>(nodes.size())),
      nodes_(std::move(nodes)),
      positions_(size_),
      legs_(size_) {
  for (int position = 0; position < size_; ++position) positions_[nodes_[position]] = position;
}

void DirectedTour::set_leg(int from, Cost cost) {
  cost_ += cost - old_legs_.emplace_back(from, std::exchange(legs_[from], cost)).second;
}

void DirectedTour::exchange(int a, int b, int c) {
  // Any two of the three stretches may change places, so the longest stays.
  const std::array<Move, 3> moves{{{wrap(positions_[a] + 1), steps(a, b), steps(b, c)},
                                   {wrap(positions_[b] + 1), steps(b, c), steps(c, a)},
                                   {wrap(positions_[c] + 1), steps(c, a), steps(a, b)}}};
  apply(moves_.emplace_back(
      std::ranges::min(moves, {}, [](Move move) { return move.first + move.second; })));
}

void DirectedTour::reverse(int left, int count) {
  apply(moves_.emplace_back(Move{wrap(positions_[left] + 1), count, 0}));
}

void DirectedTour::apply(Move move) {
  const int count = move.first + move.second;
  const int unwrapped = std::min(count, size_ - move.position);
  moved_.assign(nodes_.begin() + move.position, nodes_.begin() + move.position + unwrapped);
  moved_.insert(moved_.end(), nodes_.begin(), nodes_.begin() + count - unwrapped);
  if (move.second == 0) std::ranges::reverse(moved_);
  int position = move.position;
  for (const auto& [first, end] : {std::pair(move.first, count), {0, move.first}}) {
    for (int k = first; k < end; ++k, position = wrap(position + 1)) {
      positions_[nodes_[position] = moved_[k]] = position;
    }
  }
}

void DirectedTour::commit() {
  moves_.clear();
  old_legs_.clear();
}

void DirectedTour::undo() {
  for (; !moves_.empty(); moves_.pop_back()) {
    Move move = moves_.back();
    if (move.second > 0) std::swap(move.first, move.second);
    apply(move);
  }
  for (; !old_legs_.empty(); old_legs_.pop_back()) {
    const auto [from, cost] = old_legs_.back();
    cost_ += cost - std::exchange(legs_[from], cost);
  }
}

}  // namespace gridtour::atsp
