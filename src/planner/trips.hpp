// Depots, several agents, a choice of places, and rules.
#pragma once

#include "planner/methods.hpp"

namespace gridtour {

/// The optimum, where the subset programme is in reach.
std::optional<Solution> plan_by_subsets(const Attempt& attempt);

/// Takes every problem. Under a rule, it may have to leave out required tasks.
std::optional<Solution> plan_by_labelling(const Attempt& attempt);
/// The route search, from a valid plan or, if `first` is empty, from none. `matrix` is optional.
Itineraries improve_by_search(const Context& context, Itineraries first, const CostMatrix* matrix,
                              const Budget& budget);
std::optional<Solution> plan_by_search(const Attempt& attempt);

}  // namespace gridtour
