#pragma once

#include <utility>
#include <vector>

#include "problem/cost.hpp"

namespace gridtour::atsp {

/// A closed tour in an array, with the cost of the arc that leaves each node. Edits stand until
/// commit() or undo().
class DirectedTour {
 public:
  /// Every arc costs 0 until it is set.
  explicit DirectedTour(std::vector<int> nodes);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const std::vector<int>& nodes() const { return nodes_; }
  [[nodiscard]] Cost cost() const { return cost_; }
  [[nodiscard]] Cost leg(int from) const { return legs_[from]; }
  [[nodiscard]] int after(int node, int steps = 1) const {
    return nodes_[wrap(positions_[node] + steps)];
  }
  [[nodiscard]] int before(int node) const { return after(node, size_ - 1); }
  [[nodiscard]] int steps(int from, int to) const {
    return wrap(positions_[to] - positions_[from] + size_);
  }

  void set_leg(int from, Cost cost);
  /// The nodes come in this order. Each gets the successor of the next, and its leg must be set.
  void exchange(int a, int b, int c);
  /// Of this many nodes after `left`. Their legs, and its own, must be set.
  void reverse(int left, int count);

  void commit();
  void undo();

 private:
  /// Two stretches that follow each other have changed places; with no second, one was reversed.
  struct Move {
    int position;
    int first;
    int second;
  };

  [[nodiscard]] int wrap(int position) const {
    return position >= size_ ? position - size_ : position;
  }
  void apply(Move move);

  int size_;
  std::vector<int> nodes_;
  std::vector<int> positions_;
  std::vector<Cost> legs_;
  Cost cost_ = 0;
  std::vector<Move> moves_;
  std::vector<std::pair<int, Cost>> old_legs_;
  std::vector<int> moved_;
};

}  // namespace gridtour::atsp
