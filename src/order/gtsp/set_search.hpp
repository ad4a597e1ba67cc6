// A genetic search for a tour of sets. A child replaces its first parent where that gains the most
// for the least loss of variety in the population's edges (Nagata and Kobayashi, 2013). With the
// matrix that it needs, it is practical to a few thousand places.
#pragma once

#include "base/budget.hpp"
#include "order/gtsp/set_problem.hpp"

namespace gridtour::gtsp {

/// Evolves this many tours until they are all alike, or the budget is spent, or one costs no more
/// than `goal`. The first tour is always finished.
SetTour evolve(const SetProblem& problem, int population, Cost goal, const Budget& budget);

}  // namespace gridtour::gtsp
