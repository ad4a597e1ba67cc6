#pragma once

#include <gridtour/plan.hpp>

namespace gridtour {

/// Whether the status is one that comes with no routes.
inline bool is_unplanned(const Plan& plan) {
  return plan.status == Status::infeasible || plan.status == Status::unknown;
}

}  // namespace gridtour
