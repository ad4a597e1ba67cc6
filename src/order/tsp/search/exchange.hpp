// An exchange cuts k edges of a tour, and joins the k pieces in another way.
//
// Positions count along the tour from 0. TourCut c lies between positions c and c + 1, and the last
// one closes the circle. With the cuts sorted, end 2r is the node before cut r, and end 2r + 1 the
// node after it. The piece that holds position 0 always stays where it is.
#pragma once

#include <span>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour {

/// Where a piece goes: position p becomes offset + sign * p.
struct IndexShift {
  int offset = 0;
  int sign = 1;

  [[nodiscard]] int operator()(int position) const { return offset + sign * position; }
  /// This shift, and then the other.
  [[nodiscard]] IndexShift then(const IndexShift& other) const {
    return {other(offset), other.sign * sign};
  }
};

/// The cut between two neighbouring positions, and whether the first one is the node after it.
struct TourCut {
  TourCut() = default;
  TourCut(int first, int second) {
    const bool wraps = first - second > 1 || second - first > 1;
    first_is_after = (first > second) != wraps;
    position = first_is_after ? second : first;
  }

  int position = 0;
  bool first_is_after = false;
};

/// Follows the new tour from the piece that stays. `mates` says which end each end is joined to.
/// Calls `enter(r, forwards)` for the piece after cut r; returns whether all pieces were met.
template <class Mates, class Enter>
bool follow_pieces(int cuts, const Mates& mates, Enter&& enter) {
  int met = 1;
  for (int end = mates[0]; end != 2 * cuts - 1; ++met) {
    const bool forwards = (end & 1) != 0;
    enter((end - 1) / 2, forwards);
    end = mates[forwards ? end + 1 : end - 1];
  }
  return met == cuts;
}

/// Sets the shift of the piece after each cut but the last. False if the result is not one tour.
template <class Mates>
bool find_shifts(std::span<const int> cuts, const Mates& mates, std::span<IndexShift> shifts) {
  int next = cuts[0] + 1;
  return follow_pieces(static_cast<int>(cuts.size()), mates, [&](int r, bool forwards) {
    shifts[r] = forwards ? IndexShift{next - cuts[r] - 1, 1} : IndexShift{next + cuts[r + 1], -1};
    next += cuts[r + 1] - cuts[r];
  });
}

/// The edges by which one tour differs from another.
struct Change {
  std::vector<Edge> removed;
  std::vector<Edge> added;
  Cost gain = 0;

  void clear() {
    removed.clear();
    added.clear();
    gain = 0;
  }
};

}  // namespace gridtour
