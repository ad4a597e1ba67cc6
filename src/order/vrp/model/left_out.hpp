#pragma once

#include "order/vrp/model/journal.hpp"
#include "problem/problem.hpp"

namespace gridtour::vrp {

/// The tasks that no route serves, and what that costs. Edits stand until commit() or undo().
class LeftOut {
 public:
  /// Required tasks may be left out only where a rule or a dead end can make that necessary.
  LeftOut(const Problem& problem, bool even_required)
      : problem_(problem),
        required_price_(even_required ? required_price(problem.tasks()) : kUnreachable),
        tasks_(even_required || problem.has(Feature::optional_tasks) ? problem.tasks() : 0, kNone),
        turns_(tasks_) {}

  [[nodiscard]] int size() const { return sums_.size; }
  [[nodiscard]] int operator[](int turn) const { return tasks_[turn]; }
  [[nodiscard]] bool contains(int task) const { return size() > 0 && turns_[task] != kNone; }
  /// Of leaving out a task; kUnreachable if that is not allowed.
  [[nodiscard]] Cost price(int task) const {
    return problem_.prize(task) == kRequired ? required_price_ : problem_.prize(task);
  }
  [[nodiscard]] Cost price() const { return sums_.prizes + required() * required_price_; }
  [[nodiscard]] Cost prizes() const { return sums_.prizes; }
  [[nodiscard]] int required() const { return sums_.required; }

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
    Cost prizes = 0;
  };

  /// Far more than serving a task can cost, yet all of them together do not overflow.
  static Cost required_price(int tasks) { return (Cost{1} << 59) / (tasks + 32); }

  void count(int task, int change) {
    sums_.size += change;
    if (problem_.prize(task) == kRequired) {
      sums_.required += change;
    } else {
      sums_.prizes += change * problem_.prize(task);
    }
  }

  const Problem& problem_;
  Cost required_price_;
  Journal<int> tasks_;
  Journal<int> turns_;  // Each task's place in `tasks_`, or kNone.
  Sums sums_;
  Sums committed_;
  Sums saved_;
};

}  // namespace gridtour::vrp
