// A Lagrangian bound on a tour of sets. The tour is a 1-tree of the sets in which each has two
// edges (Held and Karp, 1971). Both meet at one place, so no more than half of a place's edges lead
// to any one other set: the fan inequalities of Fischetti, Salazar and Toth (1997). Both conditions
// get penalties, which are tuned on near pairs of places. Only a tree over all pairs, in integers,
// counts.
#pragma once

#include "base/budget.hpp"
#include "order/gtsp/set_problem.hpp"

namespace gridtour::gtsp {

/// `typical_leg` sets the size of the first steps.
Cost set_bound(const SetProblem& problem, int steps, Cost typical_leg, const Budget& budget);

}  // namespace gridtour::gtsp
