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

/// Whether there is no plan, and might be one if targets could be left out.
inline bool fails_for_targets(const Plan& plan) {
  const auto is_required = [](const Unserved& entry) { return entry.reason != Reason::skipped; };
  const auto blames_an_end = [](std::string_view warning) {
    return warning.find(kEndIsCutOff) != std::string_view::npos;
  };
  return is_unplanned(plan) && std::ranges::any_of(plan.unserved, is_required) &&
         std::ranges::none_of(plan.warnings, blames_an_end);
}

}  // namespace gridtour
