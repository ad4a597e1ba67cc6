#include "check/reach.hpp"

#include <algorithm>
#include <optional>

#include "check/agent_regions.hpp"
#include "check/snapping.hpp"

namespace gridtour::checking {
namespace {

std::optional<Reason> first_bar(const RuleChecks& rules, int target, int region) {
  for (const auto& rule : rules) {
    if (const std::optional<Reason> reason = rule->bars(target, region)) return reason;
  }
  return std::nullopt;
}

}  // namespace

std::set<int> settle_regions(Places& places, const Plan& plan) {
  const bool has_snapped = std::ranges::any_of(places.sites, &Site::snapped);
  if (has_snapped) snap_starts_and_ends(places);
  AgentRegions regions(places);
  if (has_snapped && !regions.is_tied()) snap_depots_and_targets(places, regions.all());
  regions.follow(places, plan);
  return regions.all();
}

Reach find_reach(const Job& job, const Places& places, const std::set<int>& regions,
                 const RuleChecks& rules) {
  Reach reach{.is_usable = std::vector<bool>(places.sites.size()), .unserved = {}};
  for (const int depot : places.depots)
    reach.is_usable[depot] = regions.contains(places.region_of(depot));
  for (int target = 0; target < places.targets(); ++target) {
    Reason reason = places.reasons[target];
    bool can_be_served = false;
    for (const int site : places.sites_of(target)) {
      if (!regions.contains(places.region_of(site))) continue;
      const std::optional<Reason> bar = first_bar(rules, target, places.region_of(site));
      reach.is_usable[site] = !bar;
      can_be_served = can_be_served || !bar;
      // Any other reason says more than that some site is cut off.
      if (bar && reason == Reason::cut_off) reason = *bar;
    }
    if (!can_be_served) reach.unserved.push_back({.target = target, .reason = reason});
  }
  const auto can_finish = [&](const AgentEnds& agent) {
    return agent.end == kNone || places.region_of(agent.end) == places.region_of(agent.anchor());
  };
  reach.feasible = std::ranges::all_of(places.agents, can_finish) &&
                   (job.allow_unserved || reach.unserved.empty());
  return reach;
}

}  // namespace gridtour::checking
