// A job with groups and a job with none, planned alike.
#pragma once

#include <gridtour/solve.hpp>

#include <utility>
#include <vector>

namespace gridtour {

/// The job as it is planned: its groups, or itself alone and with no name.
inline Groups groups_of(Job job) {
  if (job.group_by) return split_groups(job);
  Groups whole;
  whole.jobs.push_back(std::move(job));
  return whole;
}

/// A plan for each job that `groups_of` gave.
inline std::vector<Plan> plans_for(const Groups& groups, const Options& options) {
  if (groups.names.size() == groups.jobs.size()) return solve_groups(groups, options);
  std::vector<Plan> plans;
  plans.push_back(solve(groups.jobs.front(), options));
  return plans;
}

}  // namespace gridtour
