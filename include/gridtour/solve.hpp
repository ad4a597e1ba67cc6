#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gridtour {

/// Plans one job. A job with no plan gives the status `infeasible`; bad input throws InputError.
/// A job with `group_by` is refused: see `split_groups`.
/// With no time limit, a job and a seed give one plan on any number of threads.
Plan solve(const Job& job, const Options& options = {});

/// The plan of one job among many, or the message of its InputError.
struct Outcome {
  std::optional<Plan> plan{};
  std::string error{};
};

/// Plans independent jobs on all cores. A time limit holds for each job.
std::vector<Outcome> solve_many(std::span<const Job> jobs, const Options& options = {});

/// A job cut into one job for each value of its `group_by` column, in order of first appearance.
/// With `then_by` there is one for each combination, whose name joins the values with " / ".
struct Groups {
  std::vector<std::string> names{};
  std::vector<Job> jobs{};
};

/// Throws InputError if the job has no such column.
Groups split_groups(const Job& job);

/// Plans every group on all cores, and sets each plan's `group`. A time limit covers them all.
std::vector<Plan> solve_groups(const Groups& groups, const Options& options = {});

/// The distances between positions under a job's map and travel rules; infinite where there is
/// no way. The job's own stops play no part. `warnings` gets those that a plan would have.
Matrix distance_matrix(const Job& job, std::span<const Position> positions,
                       std::vector<std::string>* warnings = nullptr);

/// The map as the job's agents meet it: unknown cells decided, masks laid on, walls grown by the
/// clearance, and costs inflated. The job must have a map.
Map walkable_map(const Job& job);

/// The library's version, such as "0.2.0".
std::string version();

}  // namespace gridtour
