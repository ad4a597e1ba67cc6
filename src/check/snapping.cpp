#include "check/snapping.hpp"

#include <map>
#include <optional>

namespace gridtour::checking {
namespace {

void snap_into(const std::set<int>& regions, Places& places, int number) {
  if (number == kNone || !places.floor) return;
  Site& site = places.sites[number];
  if (!site.snapped || regions.empty() || regions.contains(site.region)) return;
  if (const std::optional<Cell> cell = places.floor->nearest(*site.given, &regions)) {
    site.cell = *cell;
    site.region = places.floor->regions.of(*cell);
  }
}

/// Unless one of them is there already.
void snap_choices_into(const std::set<int>& regions, Places& places, SiteRange sites) {
  for (const int site : sites) {
    if (regions.contains(places.region_of(site))) return;
  }
  for (const int site : sites) snap_into(regions, places, site);
}

void snap_starts(Places& places) {
  std::set<int> with_targets;
  for (int site = places.first_sites.front(); site < std::ssize(places.sites); ++site) {
    with_targets.insert(places.region_of(site));
  }
  std::set<int> starts;
  for (const AgentEnds& agent : places.agents) {
    if (agent.start == kNone) continue;
    if (with_targets.contains(places.region_of(agent.start))) return;
    starts.insert(agent.start);
  }
  for (const int start : starts) snap_into(with_targets, places, start);
}

void snap_ends(Places& places) {
  std::map<int, std::set<int>> start_regions;  // By the site of the end.
  for (const AgentEnds& agent : places.agents) {
    if (agent.start != kNone) start_regions[agent.end].insert(places.region_of(agent.start));
  }
  for (const auto& [end, regions] : start_regions) snap_into(regions, places, end);
}

}  // namespace

void snap_starts_and_ends(Places& places) {
  snap_starts(places);
  snap_ends(places);
}

void snap_depots_and_targets(Places& places, const std::set<int>& regions) {
  for (const int depot : places.depots) snap_into(regions, places, depot);
  for (int target = 0; target < places.targets(); ++target) {
    snap_choices_into(regions, places, places.sites_of(target));
    snap_choices_into(regions, places, places.delivery_sites_of(target));
  }
}

}  // namespace gridtour::checking
