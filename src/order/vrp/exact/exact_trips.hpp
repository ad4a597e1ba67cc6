// The optimum of a small routing problem of any kind. Each agent's cost for every subset of the
// tasks comes from the subset programme (subset_paths.hpp); a second programme shares the tasks
// out, in O(3^n) for each agent after the second. Practical to about 18 tasks.
#pragma once

#include <optional>

#include "base/budget.hpp"
#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// An estimate of the work; infinite beyond what memory allows.
double exact_trips_microseconds(const Problem& problem);

/// The optimum, with its value as the bound; nothing if the budget ran out. The estimate must be
/// finite. Entries between regions are kUnreachable, and the triangle inequality need not hold.
std::optional<Solution> exact_trips(const Problem& problem, const CostMatrix& matrix,
                                    const Budget& budget);

}  // namespace gridtour
