#include "check/one_way_reach.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "check/cargo.hpp"
#include "job/map_cache.hpp"

namespace gridtour::checking {

OneWayReach::OneWayReach(const Job& job, const Places& places, int free_region)
    : job_(job), places_(places), free_region_(free_region) {
  const GridRules& rules = places.floor.value().rules;
  components_ = rules.map().cache().get<Components>(
      fmt::format("check components {} {}", static_cast<int>(rules.moves()), rules.minds_corners()),
      [&] { return Components(rules); });
  is_passed_.resize(components_->all().size());
  most_load_.resize(is_passed_.size());

  std::map<std::pair<int, int>, Load> capacities;
  for (std::size_t agent = 0; agent < places.agents.size(); ++agent) {
    const AgentEnds& ends = places.agents[agent];
    if (ends.anchor() == kNone) continue;
    Load& largest = capacities[{component_of(ends.start), component_of(ends.end)}];
    largest = std::max(largest, capacity_of(job, static_cast<int>(agent)));
  }
  for (const auto& [ends, capacity] : capacities) add_agents(ends.first, ends.second, capacity);
}

int OneWayReach::component_of(int site) const {
  if (site == kNone) return kNone;
  return components_->of(places_.floor.value().map().index_of(places_.sites[site].cell));
}

void OneWayReach::add_agents(int start, int end, Load capacity) {
  const Components::Set reached = start == kNone ? components_->all() : components_->after({start});
  const bool is_cut_off = end != kNone && !reached[end];
  if (is_cut_off) ends_are_reached_ = false;
  const Components::Set leads_on =
      end == kNone || is_cut_off ? components_->all() : components_->before({end});
  std::vector<int> depots;
  for (const int depot : places_.depots) {
    if (leads_on[component_of(depot)]) depots.push_back(component_of(depot));
  }
  const Components::Set unloads = components_->before(std::move(depots));
  for (std::size_t k = 0; k < reached.size(); ++k) {
    if (reached[k] && leads_on[k]) is_passed_[k] = true;
    if (reached[k] && unloads[k]) most_load_[k] = std::max(most_load_[k].value_or(0), capacity);
  }
  if (!places_.delivery_reasons.empty()) fleets_.push_back({reached, leads_on, capacity});
}

std::optional<Reason> OneWayReach::bars(int target, int site) const {
  if (places_.region_of(site) == free_region_) return std::nullopt;
  const bool unloads = needs_a_depot(job_, target);
  const int component = component_of(site);
  const std::optional<Load>& most = most_load_[component];
  if (!is_passed_[component] || (unloads && !most)) return Reason::cut_off;
  if (unloads && load_of(job_, target) > most.value_or(0)) return Reason::too_heavy;
  return std::nullopt;
}

std::optional<Reason> OneWayReach::bars_pair(int target, int pickup, int delivery) const {
  const int from = component_of(pickup);
  const int to = component_of(delivery);
  if (from != to && !components_->after({from})[to]) return Reason::cut_off;
  if (places_.region_of(pickup) == free_region_) return std::nullopt;
  Reason reason = Reason::cut_off;
  for (const Fleet& fleet : fleets_) {
    if (!fleet.reached[from] || !fleet.leads_on[to]) continue;
    if (load_of(job_, target) <= fleet.capacity) return std::nullopt;
    reason = Reason::too_heavy;
  }
  return reason;
}

bool OneWayReach::are_joined(const std::vector<bool>& sites) const {
  std::set<int> found;
  for (int site = 0; site < std::ssize(sites) && found.size() < 2; ++site) {
    if (sites[site]) found.insert(component_of(site));
  }
  return found.size() < 2;
}

}  // namespace gridtour::checking
