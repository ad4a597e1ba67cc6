#pragma once

#include <gridtour/plan.hpp>

#include "check/grid_search.hpp"
#include "check/reach.hpp"
#include "check/rule.hpp"

namespace gridtour::checking {

/// Replays the plan's routes before the rules, and returns what the plan really costs. Throws a
/// Fault.
double replay(const Case& given, const Reach& reach, const RuleChecks& rules, GridSearch& search);

}  // namespace gridtour::checking
