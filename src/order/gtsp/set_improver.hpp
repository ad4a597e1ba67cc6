// Local search on a tour of sets: 2-opt, moving a set to any of its places, and the best places for
// a stretch of the order (Fischetti, Salazar and Toth, 1997). It looks only where something
// changed.
#pragma once

#include <span>
#include <vector>

#include "order/gtsp/set_problem.hpp"

namespace gridtour::gtsp {

class SetImprover {
 public:
  explicit SetImprover(const SetProblem& problem);

  /// Improves the tour around these sets.
  SetTour improved(std::vector<int> places, std::span<const int> changed);

 private:
  struct Label {
    Cost cost;
    int place;
    int previous;
  };

  [[nodiscard]] int wrap(int position) const {
    return position < 0 ? position + size_ : position >= size_ ? position - size_ : position;
  }
  [[nodiscard]] int at(int position) const { return places_[wrap(position)]; }
  void put(int position, int place);
  void wake(int position);

  void descend();
  bool two_opt(int position);
  bool relocate(int position);
  void reverse(int first, int last);
  /// Around the sets that have been woken since the last time.
  void choose_places();
  void choose_between(int left, int count);

  const SetProblem& problem_;
  const CostMatrix& costs_;
  int size_;
  std::vector<int> places_;
  std::vector<int> positions_;  // Of each set.
  std::vector<int> awake_;
  std::vector<bool> is_awake_;
  std::vector<int> stirred_;
  std::vector<bool> is_open_;  // For each position, whether its place is being chosen.
  std::vector<Label> labels_;
};

}  // namespace gridtour::gtsp
