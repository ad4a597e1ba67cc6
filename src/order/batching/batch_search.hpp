// Order batching on any floor: first carts, then annealing. Few carts go on to a choice from a
// pool; many are cut into parts of alike carts, which are cooled side by side and mixed between
// rounds.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "order/batching/batch_problem.hpp"

namespace gridtour::batching {

/// Every order is on a cart, with a good tour. `effort` scales the counted work.
std::vector<Cart> batch_orders(const BatchProblem& problem, double effort, const Budget& budget);

}  // namespace gridtour::batching
