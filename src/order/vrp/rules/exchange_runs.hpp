// Two runs that follow each other change places: the one three-edge move that reverses nothing
// (Gambardella and Dorigo, 2000). Nearly all trials are turned down before any edit, so where
// direction or order matters it searches far faster than ruin and recreate.
#pragma once

#include <array>
#include <vector>

#include "order/vrp/rules/tie_keeper.hpp"

namespace gridtour::vrp {

class ExchangeRuns {
 public:
  ExchangeRuns(RuleState& state, const TieKeeper& ties);

  /// Makes a chain of exchanges that replaces the leg after a task and adds less than `allowance`
  /// to the length, if it finds one that the ties allow. Each replaces the last one's closing leg.
  bool operator()(int task, Cost allowance);

 private:
  struct Exchange {
    std::array<int, 3> cuts{};  ///< The stops whose legs are replaced, in the order of the trip.
    int open = kNone;           ///< The one of them whose new leg closes the trip.
    Cost gain = 0;              ///< With the allowance.
  };

  [[nodiscard]] std::span<const NearTask> followers(int task) const {
    return {followers_.data() + starts_[task], followers_.data() + starts_[task + 1]};
  }
  /// One that gains if there is any, and else the most promising.
  Exchange best_from(int a, Cost allowance, bool may_lose);
  [[nodiscard]] bool is_allowed(const Exchange& exchange) const;
  bool make(const Exchange& exchange);

  RuleState& state_;
  RuleRoutes& routes_;
  const TieKeeper& ties_;
  std::vector<NearTask> followers_;  // Those that may come next, by the leg to them.
  std::vector<std::size_t> starts_{0};
  std::vector<int> run_;
  Marks fixed_;  // The stops whose legs this chain has chosen.
};

}  // namespace gridtour::vrp
