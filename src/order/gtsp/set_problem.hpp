// The generalised travelling salesman problem: a closed tour through one place of each set.
#pragma once

#include <span>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour::gtsp {

/// Places are numbered set by set. There are at least four sets. Costs are symmetric, and may be
/// negative at the last set.
class SetProblem {
 public:
  /// `starts` has each set's first place, and then the number of places.
  SetProblem(CostMatrix costs, std::vector<int> starts);

  [[nodiscard]] int sets() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] int places() const { return starts_.back(); }
  [[nodiscard]] int first(int set) const { return starts_[set]; }
  [[nodiscard]] int end(int set) const { return starts_[set + 1]; }
  [[nodiscard]] int set_of(int place) const { return sets_of_[place]; }
  [[nodiscard]] const CostMatrix& costs() const { return costs_; }
  /// Of each of the sets that come nearest to a place, its nearest place; nearest first.
  [[nodiscard]] std::span<const int> near(int place) const { return near_[place]; }

 private:
  CostMatrix costs_;
  std::vector<int> starts_;
  std::vector<int> sets_of_;
  std::vector<std::vector<int>> near_;
};

struct SetTour {
  std::vector<int> places;  ///< In order.
  Cost cost = kUnreachable;
};

}  // namespace gridtour::gtsp
