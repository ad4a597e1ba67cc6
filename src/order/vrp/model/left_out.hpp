#pragma once

#include <algorithm>
#include <vector>

#include "base/journal.hpp"
#include "problem/problem.hpp"

namespace gridtour::vrp {

/// The tasks that no route serves, and what that costs. Edits stand until commit() or undo().
class LeftOut {
 public:
  LeftOut(const Problem& problem, bool may_leave_out)
      : problem_(problem),
        // Far more than serving a task can cost, yet all of them together do not overflow.
        highest_price_((Cost{1} << 59) / (problem.tasks() + 32)),
        tasks_(may_leave_out ? problem.tasks() : 0, kNone),
        turns_(tasks_),
        required_prices_(tasks_.size(), highest_price_) {}

  [[nodiscard]] int size() const { return sums_.size; }
  [[nodiscard]] int operator[](int turn) const { return tasks_[turn]; }
  [[nodiscard]] bool contains(int task) const { return size() > 0 && turns_[task] != kNone; }
  [[nodiscard]] Cost price(int task) const {
    return problem_.is_required(task) ? required_prices_[task] : weighted(problem_.prize(task));
  }
  [[nodiscard]] Cost price() const { return weighted(sums_.prizes) + sums_.required_price; }
  [[nodiscard]] Cost highest_price() const { return highest_price_; }
  [[nodiscard]] Cost prizes() const { return sums_.prizes; }
  [[nodiscard]] int required() const { return sums_.required; }

  /// These two are for between steps.
  void set_prize_weight(double weight) { prize_weight_ = weight; }
  void set_required_price(int task, Cost price) {
    price = std::min(price, highest_price_);
    if (contains(task))
      committed_.required_price = sums_.required_price += price - this->price(task);
    required_prices_[task] = price;
  }

  void add(int task) {
    turns_.edit(task) = size();
    tasks_.edit(size()) = task;
    count(task, 1);
  }
  void erase(int task) {
    const int last = tasks_[size() - 1];
    tasks_.edit(turns_[task]) = last;
    turns_.edit(last) = turns_[task];
    turns_.edit(task) = kNone;
    count(task, -1);
  }

  void commit() {
    tasks_.commit();
    turns_.commit();
    committed_ = sums_;
  }
  void undo() {
    tasks_.undo();
    turns_.undo();
    sums_ = committed_;
  }
  void save() {
    tasks_.save();
    turns_.save();
    saved_ = sums_;
  }
  void restore() {
    tasks_.restore();
    turns_.restore();
    sums_ = committed_ = saved_;
  }

 private:
  struct Sums {
    int size = 0;
    int required = 0;
    Cost required_price = 0;
    Cost prizes = 0;
  };

  [[nodiscard]] Cost weighted(Cost prizes) const {
    return static_cast<Cost>(std::min(prize_weight_ * static_cast<double>(prizes), 0x1p58));
  }

  void count(int task, int change) {
    sums_.size += change;
    if (problem_.is_required(task)) {
      sums_.required += change;
      sums_.required_price += change * required_prices_[task];
    } else {
      sums_.prizes += change * problem_.prize(task);
    }
  }

  const Problem& problem_;
  Cost highest_price_;
  Journal<int> tasks_;
  Journal<int> turns_;  // Each task's place in `tasks_`, or kNone.
  std::vector<Cost> required_prices_;
  double prize_weight_ = 1;
  Sums sums_;
  Sums committed_;
  Sums saved_;
};

}  // namespace gridtour::vrp
