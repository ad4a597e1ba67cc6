#include "job/precedence.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "job/ranges.hpp"

namespace gridtour {

std::vector<std::vector<int>> predecessors_of(const Job& job) {
  const auto has_after = [](const Target& target) { return !target.rules->after.empty(); };
  if (std::ranges::none_of(job.targets, has_after)) return {};
  const auto count = static_cast<int>(job.targets.size());
  std::unordered_map<std::string_view, std::vector<int>> bearers;
  for (int target = 0; target < count; ++target) {
    const std::string& name = name_of_target(job.targets[target]);
    if (!name.empty()) bearers[name].push_back(target);
  }
  std::vector<std::vector<int>> predecessors(count);
  std::int64_t total = 0;
  for (int target = 0; target < count; ++target) {
    std::vector<int>& own = predecessors[target];
    for (const TargetReference& reference : job.targets[target].rules->after) {
      if (const int* index = std::get_if<int>(&reference)) {
        if (*index < 0 || *index >= count) {
          throw InputError(fmt::format("target {}: after: there is no target {}", target, *index));
        }
        own.push_back(*index);
      } else if (const auto found = bearers.find(std::get<std::string>(reference));
                 found != bearers.end()) {
        own.insert(own.end(), found->second.begin(), found->second.end());
      } else {
        throw InputError(fmt::format("target {}: after: no target is named \"{}\"", target,
                                     std::get<std::string>(reference)));
      }
      checked_count(total + std::ssize(own), limits::kPrecedences, "entries of after");
    }
    total += std::ssize(own);
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
  }
  return predecessors;
}

std::vector<int> topological_order(const std::vector<std::vector<int>>& predecessors) {
  std::vector<std::vector<int>> successors(predecessors.size());
  std::vector<std::size_t> awaited(predecessors.size());
  std::vector<int> order;
  for (int item = 0; item < std::ssize(predecessors); ++item) {
    for (const int first : predecessors[item]) successors[first].push_back(item);
    awaited[item] = predecessors[item].size();
    if (awaited[item] == 0) order.push_back(item);
  }
  for (std::size_t k = 0; k < order.size(); ++k) {
    for (const int next : successors[order[k]]) {
      if (--awaited[next] == 0) order.push_back(next);
    }
  }
  return order;
}

}  // namespace gridtour
