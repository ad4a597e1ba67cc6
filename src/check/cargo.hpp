// What a job's targets weigh, where their loads go, and what its agents hold.
#pragma once

#include <gridtour/job.hpp>

#include "job/load.hpp"

namespace gridtour::checking {

/// With no depot, only a target with `to` carries anything.
inline Load load_of(const Job& job, int target) {
  const Target& own = job.targets[target];
  return job.depots.empty() && !own.rules->to ? 0 : to_load(own.load);
}

/// Whether the target's trip must end at a depot.
inline bool needs_a_depot(const Job& job, int target) {
  const TargetRules& rules = *job.targets[target].rules;
  return !rules.to && (load_of(job, target) > 0 || rules.order || rules.release || rules.due);
}

inline Load capacity_of(const Job& job, int agent) {
  const std::optional<double>& own = job.agents[agent].capacity;
  const std::optional<double>& capacity = own ? own : job.capacity;
  return capacity ? to_load(*capacity) : kUnlimited;
}

}  // namespace gridtour::checking
