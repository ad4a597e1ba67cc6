#pragma once

#include <gridtour/plan.hpp>

#include <algorithm>
#include <string_view>

namespace gridtour {

/// Whether the status is one that comes with no routes.
inline bool is_unplanned(const Plan& plan) {
  return plan.status == Status::infeasible || plan.status == Status::unknown;
}

/// Words of the warning that an agent cannot reach its end.
inline constexpr std::string_view kEndIsCutOff = "end is cut off";

inline bool blames_an_end(const Plan& plan) {
  return std::ranges::any_of(plan.warnings, [](std::string_view warning) {
    return warning.find(kEndIsCutOff) != std::string_view::npos;
  });
}

/// Whether there is no plan, and might be one if targets could be left out.
inline bool fails_for_targets(const Plan& plan) {
  const auto is_required = [](const Unserved& entry) { return entry.reason != Reason::skipped; };
  return is_unplanned(plan) && std::ranges::any_of(plan.unserved, is_required) &&
         !blames_an_end(plan);
}

/// Whether there is no plan only because the agents are in each other's way.
inline bool is_jammed(const Job& job, const Plan& plan) {
  if (!job.avoid || job.agents.size() < 2 || !is_unplanned(plan) || blames_an_end(plan))
    return false;
  return job.allow_unserved || !fails_for_targets(plan);
}

}  // namespace gridtour
