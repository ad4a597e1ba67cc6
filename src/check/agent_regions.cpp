#include "check/agent_regions.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace gridtour::checking {
namespace {

/// Whether the target has no delivery, or has a site for it in the region.
bool can_end_in(const Places& places, int target, int region) {
  if (!places.has_delivery(target)) return true;
  for (const int site : places.delivery_sites_of(target)) {
    if (places.region_of(site) == region) return true;
  }
  return false;
}

/// The first region to hold the most targets, and the others that hold the same ones.
std::vector<int> fullest_regions(const Places& places) {
  std::map<int, std::vector<int>> targets_in;
  int fullest = kNone;
  std::size_t most = 0;
  for (int target = 0; target < places.targets(); ++target) {
    for (const int site : places.sites_of(target)) {
      if (!can_end_in(places, target, places.region_of(site))) continue;
      std::vector<int>& held = targets_in[places.region_of(site)];
      if (held.empty() || held.back() != target) held.push_back(target);
      if (held.size() <= most) continue;
      most = held.size();
      fullest = places.region_of(site);
    }
  }
  // No pair lies within one region, but snapping may yet bring one into the map's first.
  if (fullest == kNone && !places.delivery_reasons.empty()) return {0};
  if (fullest == kNone) return {};
  std::vector<int> regions{fullest};
  for (const auto& [region, held] : targets_in) {
    if (region != fullest && held == targets_in.at(fullest)) regions.push_back(region);
  }
  return regions;
}

}  // namespace

AgentRegions::AgentRegions(const Places& places) {
  bool any_is_free = false;
  for (const AgentEnds& agent : places.agents) {
    if (agent.anchor() == kNone) {
      any_is_free = true;
    } else {
      anchored_.insert(places.region_of(agent.anchor()));
    }
  }
  if (any_is_free) choices_ = fullest_regions(places);
}

void AgentRegions::follow(const Places& places, const Plan& plan) {
  if (!is_tied() || !places.floor) return;
  std::set<int> begun_in;
  for (std::size_t k = 0; k < std::min(plan.routes.size(), places.agents.size()); ++k) {
    const std::vector<Stop>& stops = plan.routes[k].stops;
    if (places.agents[k].anchor() != kNone || stops.empty()) continue;
    const std::optional<Position>& at = stops.front().at;
    if (!at) continue;
    const std::optional<Cell> cell = places.floor->map().cell_at({at->x, at->y});
    begun_in.insert(cell ? places.floor->regions.of(*cell) : kNone);
  }
  // Otherwise any choice will do, and the replay names the stop that is outside it.
  if (begun_in.size() == 1 && std::ranges::count(choices_, *begun_in.begin()) > 0) {
    choices_ = {*begun_in.begin()};
  }
}

std::set<int> AgentRegions::all() const {
  std::set<int> regions = anchored_;
  if (!choices_.empty()) regions.insert(choices_.back());
  return regions;
}

}  // namespace gridtour::checking
