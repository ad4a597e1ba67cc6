// What ties tasks to each other, whatever the distances: pairs, precedence and orders.
#pragma once

#include <span>
#include <vector>

#include "base/none.hpp"

namespace gridtour {

/// A task's ties, as they are given.
struct Tie {
  int partner = kNone;  ///< A pickup's delivery, and a delivery's pickup.
  bool is_delivery = false;
  int order = kNone;                ///< Orders are numbered from 0.
  std::vector<int> predecessors{};  ///< With no cycle.
};

class Ties {
 public:
  Ties() = default;
  /// One for each task. It drops predecessors that others imply, where that is quick.
  explicit Ties(std::vector<Tie> ties);

  /// For a sub-problem, whose task k is `tasks[k]`. Ties to other tasks are dropped.
  [[nodiscard]] Ties among(std::span<const int> tasks) const;

  [[nodiscard]] bool empty() const { return ties_.empty(); }
  [[nodiscard]] bool has_pairs() const { return has_pairs_; }
  [[nodiscard]] bool has_precedence() const { return !depths_.empty(); }
  [[nodiscard]] int orders() const { return static_cast<int>(members_.size()); }

  [[nodiscard]] int partner(int task) const { return has_pairs_ ? ties_[task].partner : kNone; }
  [[nodiscard]] bool is_delivery(int task) const { return has_pairs_ && ties_[task].is_delivery; }
  [[nodiscard]] int order(int task) const { return members_.empty() ? kNone : ties_[task].order; }
  [[nodiscard]] std::span<const int> members(int order) const { return members_[order]; }
  /// The tasks of its order, itself included; none if it has no order.
  [[nodiscard]] std::span<const int> order_mates(int task) const {
    return order(task) == kNone ? std::span<const int>() : members(order(task));
  }
  [[nodiscard]] std::span<const int> predecessors(int task) const {
    return has_precedence() ? ties_[task].predecessors : std::span<const int>();
  }
  [[nodiscard]] std::span<const int> successors(int task) const {
    return has_precedence() ? successors_[task] : std::span<const int>();
  }
  /// More than that of any predecessor.
  [[nodiscard]] int depth(int task) const { return has_precedence() ? depths_[task] : 0; }
  /// The tasks that precedence joins it to, itself included. If all are served, one agent does it.
  [[nodiscard]] std::span<const int> family(int task) const {
    return has_precedence() ? families_[family_of_[task]] : std::span<const int>();
  }
  [[nodiscard]] bool is_free(int task) const {
    return partner(task) == kNone && order(task) == kNone && family(task).size() < 2;
  }

 private:
  void note_precedence();

  std::vector<Tie> ties_;
  bool has_pairs_ = false;
  std::vector<std::vector<int>> members_;
  std::vector<std::vector<int>> successors_;
  std::vector<int> depths_;
  std::vector<int> family_of_;
  std::vector<std::vector<int>> families_;
};

}  // namespace gridtour
