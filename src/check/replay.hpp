#pragma once

#include <gridtour/plan.hpp>

#include <vector>

#include "check/grid_search.hpp"
#include "check/reach.hpp"
#include "check/rule.hpp"

namespace gridtour::checking {

/// What a route really takes.
struct Outcome {
  double cost = 0;
  Moment finish{};  ///< Only in a job with times.
};

/// Replays the plan's routes before the rules. Throws a Fault.
std::vector<Outcome> replay(const Case& given, const Reach& reach, const RuleChecks& rules,
                            GridSearch& search);

}  // namespace gridtour::checking
