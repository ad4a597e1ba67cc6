#pragma once

#include <span>

#include "check/replay.hpp"

namespace gridtour::checking {

/// Returns what the plan really costs under the job's objective. Throws a Fault if the plan says
/// otherwise, or its bound is higher. Its list of unserved targets is verified.
double require_cost(const Job& job, const Plan& plan, std::span<const Outcome> routes);

}  // namespace gridtour::checking
