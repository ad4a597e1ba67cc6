#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>
#include <gridtour/solve.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gridtour {

struct Verdict {
  bool valid = false;
  std::optional<double> cost{};  ///< Of a valid plan; absent if it rightly says "infeasible".
  std::string fault{};           ///< The first fault of an invalid plan.
  std::optional<std::string> group{};
  /// For people: what a valid plan says of the job that cannot be verified. Often empty.
  std::string unverified{};
};

/// Replays a plan against its job. Throws InputError if the job itself is bad.
Verdict check(const Job& job, const Plan& plan);

/// Replays each plan against its group's job, in order. The verdicts end at the first fault, which
/// may be that a group has no plan.
std::vector<Verdict> check_groups(const Groups& groups, std::span<const Plan> plans);

}  // namespace gridtour
