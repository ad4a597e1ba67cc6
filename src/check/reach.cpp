#include "check/reach.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "check/cargo.hpp"
#include "check/one_way_reach.hpp"
#include "check/snapping.hpp"

namespace gridtour::checking {
namespace {

/// Finds the sites from which each target can be served, if it were the only one.
class TargetReach {
 public:
  TargetReach(const Job& job, const Places& places, const RuleChecks& rules,
              const std::set<int>& regions, const std::optional<OneWayReach>& one_way)
      : job_(job), places_(places), rules_(rules), regions_(regions), one_way_(one_way) {
    for (int agent = 0; agent < std::ssize(job.agents); ++agent) {
      largest_capacity_ = std::max(largest_capacity_, capacity_of(job, agent));
    }
  }

  void add(int target, Reach& reach) const {
    const bool is_pair = places_.has_delivery(target);
    Reason reason = places_.reasons[target];
    bool can_be_served = false;
    for (const int site : places_.sites_of(target)) {
      if (!is_walked(site)) continue;
      std::optional<Reason> bar = one_way_ ? one_way_->bars(target, site) : std::nullopt;
      if (!bar && is_pair) bar = bars_delivery(target, site);
      if (!bar) bar = first_bar(target, places_.region_of(site));
      reach.is_usable[site] = !bar;
      can_be_served = can_be_served || !bar;
      // Any other reason says more than that some site is cut off.
      if (bar && reason == Reason::cut_off) reason = *bar;
    }
    for (const int site : places_.delivery_sites_of(target)) {
      reach.is_usable[site] = can_be_served && is_walked(site);
    }
    if (!can_be_served) reach.unservable.push_back({target, with_other_reasons(target, reason)});
  }

 private:
  [[nodiscard]] bool is_walked(int site) const {
    return regions_.contains(places_.region_of(site));
  }

  [[nodiscard]] bool has_walked(SiteRange sites) const {
    for (const int site : sites) {
      if (is_walked(site)) return true;
    }
    return false;
  }

  [[nodiscard]] std::optional<Reason> first_bar(int target, int region) const {
    for (const auto& rule : rules_) {
      if (const std::optional<Reason> reason = rule->bars(target, region)) return reason;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Reason> bars_delivery(int target, int pickup) const {
    Reason reason = places_.delivery_reasons[target].value();
    for (const int site : places_.delivery_sites_of(target)) {
      if (places_.region_of(site) != places_.region_of(pickup)) continue;
      const auto bar = one_way_ ? one_way_->bars_pair(target, pickup, site) : std::nullopt;
      if (!bar) return std::nullopt;
      if (reason == Reason::cut_off) reason = *bar;
    }
    return reason;
  }

  [[nodiscard]] std::vector<Reason> with_other_reasons(int target, Reason first) const {
    std::vector<Reason> reasons{first};
    const bool is_pair = places_.has_delivery(target);
    if (is_pair && !has_walked(places_.delivery_sites_of(target))) {
      reasons.push_back(places_.delivery_reasons[target].value());
    } else if (has_walked(places_.sites_of(target))) {
      // Agents come to each of its places, and it is the rule or the arrows that shut it out.
      const bool only_a_rule_needs_a_depot =
          needs_a_depot(job_, target) && load_of(job_, target) == 0;
      if (is_pair ? one_way_.has_value() : only_a_rule_needs_a_depot)
        reasons.push_back(Reason::does_not_fit);
    }
    if (is_pair && load_of(job_, target) > largest_capacity_) reasons.push_back(Reason::too_heavy);
    return reasons;
  }

  const Job& job_;
  const Places& places_;
  const RuleChecks& rules_;
  const std::set<int>& regions_;
  const std::optional<OneWayReach>& one_way_;
  Load largest_capacity_ = 0;
};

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
  Reach reach{.is_usable = std::vector<bool>(places.sites.size()), .unservable = {}};
  for (const int depot : places.depots)
    reach.is_usable[depot] = regions.contains(places.region_of(depot));
  const TargetReach targets(job, places, rules, regions, one_way);
  for (int target = 0; target < places.targets(); ++target) targets.add(target, reach);
  const auto can_finish = [&](const AgentEnds& agent) {
    return agent.end == kNone || places.region_of(agent.end) == places.region_of(agent.anchor());
  };
  reach.ends_are_reached =
      std::ranges::all_of(places.agents, can_finish) && (!one_way || one_way->ends_are_reached());
  reach.may_not_fit =
      (one_way && !one_way->are_joined(reach.is_usable)) || strictest(rules) != Strictness::none;
  return reach;
}

}  // namespace gridtour::checking
