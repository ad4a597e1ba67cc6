#pragma once

#include <vector>

#include "base/budget.hpp"
#include "order/batching/zones.hpp"

namespace gridtour::batching {

/// Each cart begins with the order whose own tour is longest, and takes those that add least to it.
/// Once the budget is spent, it looks at only a few.
std::vector<Cart> seeded_carts(const BatchProblem& problem, const Zones& zones,
                               const Budget& budget);

/// Each order in turn joins the last cart if it fits there, and if `shares`.
std::vector<Cart> carts_in_turn(const BatchProblem& problem, bool shares);

}  // namespace gridtour::batching
