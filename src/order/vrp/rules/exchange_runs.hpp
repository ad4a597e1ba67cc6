// Two runs that follow each other change places: the one three-edge move that reverses nothing
// (Gambardella and Dorigo, 2000). Nearly all trials are turned down before any edit, so where
// direction or order matters it searches far faster than ruin and recreate.
#pragma once

#include <vector>

#include "order/vrp/rules/tie_keeper.hpp"

namespace gridtour::vrp {

class ExchangeRuns {
 public:
  ExchangeRuns(RuleState& state, const TieKeeper& ties);

  /// Makes an exchange that replaces the leg after a task and adds less than `allowance` to the
  /// length, if it finds one that the ties allow.
  bool operator()(int a, Cost allowance);

 private:
  [[nodiscard]] std::span<const NearTask> followers(int task) const {
    return {followers_.data() + starts_[task], followers_.data() + starts_[task + 1]};
  }
  bool exchange(int x, int y, int z);

  RuleState& state_;
  RuleRoutes& routes_;
  const TieKeeper& ties_;
  std::vector<NearTask> followers_;  // Those that may come next, by the leg to them.
  std::vector<std::size_t> starts_{0};
  std::vector<int> run_;
};

}  // namespace gridtour::vrp
