#include "compile/one_way_reach.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gridtour {

OneWayReach::OneWayReach(const Locator& locator, std::span<const CompiledAgent> agents,
                         std::span<const int> depots)
    : locator_(locator), components_(Components::of(*locator.grid())) {
  const Condensation& condensation = *components_.condensation();
  unloaded_ = loaded_ = std::vector<Load>(condensation.size(), kNone);
  std::map<std::pair<int, int>, Load> capacities;  // By the components of the start and the end.
  for (const CompiledAgent& agent : agents) {
    if (agent.start == kNone && agent.end == kNone) continue;
    Load& largest = capacities[{component_of(agent.start), component_of(agent.end)}];
    largest = std::max(largest, agent.capacity);
  }
  for (const auto& [ends, capacity] : capacities) {
    const std::vector<bool> arrives = condensation.after(ends.first);
    // An end that is cut off is a fault of its own, and not of every target.
    const bool has_end = ends.second != kNone && arrives[ends.second];
    const std::vector<bool> finishes = condensation.before(has_end ? ends.second : kNone);
    std::vector<bool> unloads(condensation.size());
    for (const int depot : depots) unloads[component_of(depot)] = finishes[component_of(depot)];
    unloads = condensation.before(std::move(unloads));
    for (int k = 0; k < condensation.size(); ++k) {
      if (arrives[k] && finishes[k]) unloaded_[k] = std::max(unloaded_[k], capacity);
      if (arrives[k] && unloads[k]) loaded_[k] = std::max(loaded_[k], capacity);
    }
  }
}

std::optional<Load> OneWayReach::capacity_at(int site, bool is_loaded) const {
  const Load capacity = (is_loaded ? loaded_ : unloaded_)[component_of(site)];
  return capacity == kNone ? std::nullopt : std::optional(capacity);
}

}  // namespace gridtour
