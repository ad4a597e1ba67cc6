#include "job/sequence.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace gridtour {

std::vector<int> given_sequence(const Job& job) {
  const auto has_one = [](const Target& target) { return target.rules->sequence.has_value(); };
  if (std::ranges::none_of(job.targets, has_one)) return {};
  std::vector<int> targets(job.targets.size());
  std::iota(targets.begin(), targets.end(), 0);
  std::ranges::stable_sort(targets, {}, [&](int target) {
    return job.targets[target].rules->sequence.value_or(std::numeric_limits<double>::infinity());
  });
  return targets;
}

}  // namespace gridtour
