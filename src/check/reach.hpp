#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <vector>

#include "check/agent_regions.hpp"
#include "check/places.hpp"
#include "check/rule.hpp"

namespace gridtour::checking {

/// Settles the snapped places, and returns the regions that agents walk in. The plan only decides
/// among regions that tie.
AgentRegions settle_regions(Places& places, const Plan& plan);

/// What a job's agents can get to and serve.
struct Reach {
  std::vector<bool> is_usable;     ///< For each site of a target or a depot.
  std::vector<Unserved> unserved;  ///< With no names or hints.
  bool feasible = true;  ///< False if an end is cut off, or a target is unserved without leave.
  /// On a one-way floor, targets that can each be served may shut each other out.
  bool may_not_fit = false;
};

Reach find_reach(const Job& job, const Places& places, const AgentRegions& agent_regions,
                 const RuleChecks& rules);

}  // namespace gridtour::checking
