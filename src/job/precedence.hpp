#pragma once

#include <gridtour/job.hpp>

#include <algorithm>
#include <vector>

namespace gridtour {

/// For each target, the indices of those in its `after`, in order and without repeats. Empty if no
/// target has any. Throws InputError if one names no target.
std::vector<std::vector<int>> predecessors_of(const Job& job);

/// The indices, each after its predecessors. Those on a cycle, or after one, are missing.
std::vector<int> topological_order(const std::vector<std::vector<int>>& predecessors);

inline const std::string& name_of_target(const Target& target) {
  return target.name.empty() ? target.location : target.name;
}

inline bool has_orders(const Job& job) {
  return std::ranges::any_of(job.targets,
                             [](const Target& target) { return target.rules->order.has_value(); });
}

inline bool has_prizes(const Job& job) {
  const auto has_own = [](const Target& target) { return target.rules->prize.has_value(); };
  return job.prize || std::ranges::any_of(job.targets, has_own);
}

/// Absent if the target is required. The job's default does not reach a target with an order.
inline std::optional<double> prize_of(const Job& job, const Target& target) {
  return target.rules->prize || target.rules->order ? target.rules->prize : job.prize;
}

}  // namespace gridtour
