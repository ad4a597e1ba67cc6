// Each node's position in a tour, under exchanges.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "order/tsp/search/exchange.hpp"

namespace gridtour {

/// A two-level structure: an array of the nodes, cut into runs that each have a shift. A position
/// takes O(1), and an exchange O(sqrt n) amortised, as the array is laid anew when runs grow many.
class TourOrder {
 public:
  explicit TourOrder(std::vector<int> tour);

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] int position(int node) const {
    return shifts_[homes_[node].run](homes_[node].index);
  }
  [[nodiscard]] std::vector<int> tour() const;

  /// Makes the change if its removed edges are all in the tour, and the result is one tour.
  bool apply(const Change& change);

  struct Subtour {
    int size = 0;
    int node = 0;
    auto operator<=>(const Subtour&) const = default;  // NOLINT(*-use-nullptr): a false alarm.
  };
  /// The cycles that the change would leave, smallest first. Its removed edges must be in the tour.
  void find_subtours(const Change& change, std::vector<Subtour>& subtours);

 private:
  struct Home {
    int index = 0;
    int run = 0;
  };
  struct Run {
    int begin = 0;
    int end = 0;
  };

  void lay_anew();
  bool find_cuts(const Change& change);
  [[nodiscard]] int first_position(int run) const;
  /// Makes a run begin at the position, and returns that run's place in `sequence_`.
  std::size_t split_at(int position);

  std::vector<int> nodes_;
  std::vector<Home> homes_;
  std::vector<Run> runs_;
  std::vector<IndexShift> shifts_;
  std::vector<int> sequence_;  // The runs, in tour order.
  std::size_t most_runs_ = 0;
  std::vector<int> cuts_;
  std::vector<int> mates_;
  std::vector<int> end_nodes_;
};

/// Tentative exchanges on top of a TourOrder, which stays untouched and so can be shared by
/// threads. Each exchange costs O(pieces so far), whatever the tour's size, and undoing is free.
class TrialOrder {
 public:
  struct Mark {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  void reset(const TourOrder& base) {
    base_ = &base;
    if (pieces_.empty()) pieces_.resize(1);
    pieces_[0] = {0, {}};
    now_ = {0, 1};
  }
  [[nodiscard]] Mark mark() const { return now_; }
  void undo_to(Mark mark) { now_ = mark; }
  [[nodiscard]] std::size_t pieces() const { return now_.end - now_.begin; }

  [[nodiscard]] int position(int node) const {
    const int old = base_->position(node);
    const Piece* piece = &pieces_[now_.begin];
    for (std::size_t left = pieces(); left > 1; left -= left / 2) {
      piece += piece[left / 2].begin <= old ? left / 2 : 0;
    }
    return piece->shift(old);
  }

  /// `shifts` has one entry fewer than the sorted `cuts`.
  void apply(std::span<const int> cuts, std::span<const IndexShift> shifts);

 private:
  /// The base positions from `begin` to the next piece's.
  struct Piece {
    int begin = 0;
    IndexShift shift;
  };

  const TourOrder* base_ = nullptr;
  std::vector<Piece> pieces_;  // Each state's pieces in base order, one state after another.
  Mark now_;
};

}  // namespace gridtour
