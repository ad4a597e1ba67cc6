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

/// A target that cannot be served, even alone.
struct Unservable {
  int target = 0;
  /// A target with rules may have several, such as one for each end of a pair. Any may be given.
  std::vector<Reason> reasons;
};

/// What a job's agents can get to and serve.
struct Reach {
  std::vector<bool> is_usable;  ///< For each site of a target, a delivery or a depot.
  std::vector<Unservable> unservable;
  bool ends_are_reached = true;
  /// One-way floor or a rule may shut out a target that is not among those.
  bool may_not_fit = false;
};

Reach find_reach(const Job& job, const Places& places, const AgentRegions& agent_regions,
                 const RuleChecks& rules);

}  // namespace gridtour::checking
