// The optimum of a small problem under any mix of rules, or a proof that it has no plan. Each kind
// of agent labels the subsets of the tasks (labelling.hpp), which are then shared out: 3^n steps
// for each agent after the first.
#pragma once

#include <optional>

#include "base/budget.hpp"
#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour::vrp {

/// It leaves out as few required tasks as can be. Absent if that takes more steps than `work`, or
/// the budget is spent first.
std::optional<Solution> exact_under_rules(const Problem& problem, const CostMatrix& matrix,
                                          double work, const Budget& budget);

}  // namespace gridtour::vrp
