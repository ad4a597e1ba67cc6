// A plan under `avoid`, from a solution that knows nothing of the other agents.
#pragma once

#include "compile/context.hpp"
#include "planner/settings.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// Gives the plan routes that keep clear of each other, and the solution their itineraries. False,
/// with the plan's status set, if the agents jam.
bool time_the_steps(const Context& context, const Settings& settings, const Budget& budget,
                    Solution& solution, Plan& plan);

}  // namespace gridtour
