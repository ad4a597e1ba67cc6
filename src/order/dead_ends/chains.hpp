// How many tasks can be served where there are dead ends. A route follows one chain of components,
// so it serves no more than the heaviest chain holds. Linear time for each kind of agent.
#pragma once

#include <vector>

#include "problem/problem.hpp"

namespace gridtour {

/// The tasks that have a place on the agent's heaviest chain, in its order. Where each task has one
/// place and no load, a route can serve them all.
std::vector<int> heaviest_chain(const Problem& problem, const CompiledAgent& agent);

/// No solution serves more.
int most_served(const Problem& problem);

}  // namespace gridtour
