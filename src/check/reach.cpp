#include "check/reach.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "check/one_way_reach.hpp"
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

AgentRegions settle_regions(Places& places, const Plan& plan) {
  const bool has_snapped = std::ranges::any_of(places.sites, &Site::snapped);
  if (has_snapped) snap_starts_and_ends(places);
  AgentRegions regions(places);
  if (has_snapped && !regions.is_tied()) snap_depots_and_targets(places, regions.all());
  regions.follow(places, plan);
  return regions;
}

Reach find_reach(const Job& job, const Places& places, const AgentRegions& agent_regions,
                 const RuleChecks& rules) {
  const std::set<int> regions = agent_regions.all();
  std::optional<OneWayReach> one_way;
  if (places.floor && places.floor->rules.is_one_way())
    one_way.emplace(job, places, agent_regions.of_free_agents());
  Reach reach{.is_usable = std::vector<bool>(places.sites.size()), .unserved = {}};
  for (const int depot : places.depots)
    reach.is_usable[depot] = regions.contains(places.region_of(depot));
  for (int target = 0; target < places.targets(); ++target) {
    Reason reason = places.reasons[target];
    bool can_be_served = false;
    for (const int site : places.sites_of(target)) {
      if (!regions.contains(places.region_of(site))) continue;
      std::optional<Reason> bar = one_way ? one_way->bars(target, site) : std::nullopt;
      if (!bar) bar = first_bar(rules, target, places.region_of(site));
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
                   (!one_way || one_way->ends_are_reached()) &&
                   (job.allow_unserved || reach.unserved.empty());
  reach.may_not_fit = one_way && !one_way->are_joined(reach.is_usable);
  return reach;
}

}  // namespace gridtour::checking
