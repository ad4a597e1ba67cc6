#pragma once

#include "order/vrp/model/rule_model.hpp"
#include "order/vrp/search/rule_distances.hpp"
#include "order/vrp/search/search_state.hpp"

namespace gridtour::vrp {

using RuleState = SearchState<RuleDistances, RuleModel>;
using RuleRoutes = Routes<RuleDistances, RuleModel>;

/// A set of small numbers that is emptied in constant time.
class Marks {
 public:
  explicit Marks(int size) : stamps_(size) {}

  void clear() { ++now_; }
  [[nodiscard]] bool has(int item) const { return stamps_[item] == now_; }
  /// False if it was there.
  bool add(int item) { return std::exchange(stamps_[item], now_) != now_; }

 private:
  std::vector<std::int64_t> stamps_;
  std::int64_t now_ = 1;
};

}  // namespace gridtour::vrp
