// Timed paths that keep clear of each other. Agents are planned one by one, and one that finds no
// way turns out those that block it. Then a few at a time are planned again, for as long as that
// pays (Li, Chen, Harabor, Stuckey and Koenig, 2021).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "motion/traffic/safe_intervals.hpp"

namespace gridtour::traffic {

class Traffic {
 public:
  /// An agent's value is its ticks, less those that are unpaid. The objective is their sum or, if
  /// it `balances`, the highest. The floor must have measured the errands.
  Traffic(const TrafficFloor& floor, std::vector<Errand> errands, bool balances,
          std::uint64_t seed);

  /// False if the agents in `jammed` found no way. If `is_hopeless`, there is none.
  bool find_first_paths(const Budget& budget);
  [[nodiscard]] const std::vector<int>& jammed() const { return jammed_; }
  [[nodiscard]] bool is_hopeless() const { return is_hopeless_; }

  /// An agent that is worth a new plan; kNone if nobody whose value counts is held up.
  int pick_delayed();
  /// Plans it again, with some that are in its way.
  void replan_around(int agent);
  /// Gives two agents other errands, if that pays.
  bool reassign(std::array<int, 2> agents, std::array<Errand, 2> errands);

  [[nodiscard]] const std::vector<Errand>& errands() const { return errands_; }
  [[nodiscard]] const std::vector<TimedPath>& paths() const { return paths_; }
  [[nodiscard]] int value_of(int agent) const {
    return paths_[agent].ticks() - errands_[agent].unpaid;
  }
  [[nodiscard]] int delay_of(int agent) const { return paths_[agent].ticks() - least_[agent]; }
  [[nodiscard]] int worst_value() const;
  /// Found afresh.
  [[nodiscard]] bool has_conflict() const;
  [[nodiscard]] std::int64_t work() const { return search_.work() + chores_; }

 private:
  bool plan_one_by_one(const Budget& budget);
  void walk_for_blockers(int agent, std::vector<int>& blockers);
  /// Keeps the new paths if they are no worse than `values`, the group's before.
  bool replan(std::span<const int> group, std::span<const int> values, int worst);

  const TrafficFloor& floor_;
  std::vector<Errand> errands_;
  bool balances_;
  Random random_;
  SafeIntervalSearch search_;
  Reservations reserved_;
  std::vector<TimedPath> paths_;
  std::vector<int> least_;
  std::vector<int> jammed_;
  bool is_hopeless_ = false;
  std::int64_t chores_ = 0;
};

}  // namespace gridtour::traffic
