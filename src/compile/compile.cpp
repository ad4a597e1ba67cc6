#include "compile/compile.hpp"

#include <fmt/format.h>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "compile/locator.hpp"
#include "compile/numbering.hpp"
#include "compile/terms.hpp"
#include "job/status.hpp"
#include "job/validate.hpp"
#include "travel/grid/components.hpp"

namespace gridtour {
namespace {

std::optional<Map> validated_map(const Job& job) {
  return naming_the_source(job, [&] {
    validate(job);
    return job.map ? std::optional(walkable_map(job)) : std::nullopt;
  });
}

Locator locator_for(const Job& job, const std::optional<Map>& map,
                    std::vector<std::string>& warnings) {
  return naming_the_source(job, [&] { return Locator(job, map ? &*map : nullptr, warnings); });
}

void note_dead_ends(const Components& components, CompiledJob& compiled) {
  std::vector<int> own;
  std::map<int, int> first_of_region;
  bool differ = false;
  for (int node = 0; node < compiled.nodes; ++node) {
    own.push_back(components.at(compiled.cells[node]));
    differ |= first_of_region.try_emplace(compiled.draft.regions[node], own.back()).first->second !=
              own.back();
  }
  if (!differ) return;
  compiled.draft.components = std::move(own);
  compiled.draft.condensation = components.condensation();
}

}  // namespace

Compiler::Compiler(const Job& job, std::string_view start_pattern)
    : job_(job),
      warnings_(job.warnings),
      map_(validated_map(job)),
      locator_(locator_for(job, map_, warnings_)) {
  naming_the_source(job, [&] {
    if (job_.orders_per_trip && !has_orders(job_)) {
      warnings_.emplace_back("`orders_per_trip` has no effect, since no target has an order");
    }
    if (job_.depot_time && job_.depots.empty()) {
      warnings_.emplace_back("`depot_time` has no effect, since there is no depot");
    }
    for (const Place& depot : job_.depots) depots_.push_back(locator_.stand(depot, "the depot"));
    add_agents(start_pattern);
    locate_targets();
    if (locator_.has_snapped()) snap_starts_and_ends();
    choose_regions();
    if (locator_.has_snapped() && tied_.size() <= 1) snap_depots_and_targets();
    locator_.warn_of_snaps();
    sort_out_targets();
  });
}

void Compiler::add_agents(std::string_view start_pattern) {
  int shared_start = depots_.empty() ? kNone : depots_.front();
  if (job_.start) shared_start = locator_.stand(*job_.start, "the start");
  const auto site_of = [&](const End& end, std::string_view what) {
    return end.kind == End::Kind::place ? locator_.stand(end.place, what) : kNone;
  };
  const int shared_end = site_of(job_.end, "the end");
  for (const Agent& given : job_.agents) {
    const std::size_t number = agents_.size();
    CompiledAgent agent{
        .start = shared_start, .end = shared_end, .number = static_cast<int>(number)};
    if (given.start) {
      agent.start = locator_.stand(*given.start, fmt::format(fmt::runtime(start_pattern), number));
    }
    if (given.end) agent.end = site_of(*given.end, fmt::format("agent {}'s end", number));
    if ((given.end ? given.end->kind : job_.end.kind) == End::Kind::start) {
      agent.end = agent.start;
      agent.loops = agent.start == kNone;
    }
    if (const auto capacity = given.capacity ? given.capacity : job_.capacity) {
      agent.capacity = to_load(*capacity);
    }
    agents_.push_back(agent);
  }
}

void Compiler::locate_targets() {
  for (int target = 0; target < targets(); ++target) {
    if (job_.targets[target].rules->to) senders_.push_back(target);
  }
  predecessors_ = predecessors_of(job_);
  faults_.reserve(calls());
  site_starts_.reserve(calls() + 1);
  for (int call = 0; call < calls(); ++call) {
    site_starts_.push_back(locator_.sites());
    faults_.push_back(locator_.serve(whereabouts_of(call)));
  }
  site_starts_.push_back(locator_.sites());
}

int Compiler::delivery_of(int target) const {
  const auto found = std::ranges::lower_bound(senders_, target);
  if (found == senders_.end() || *found != target) return kNone;
  return targets() + static_cast<int>(found - senders_.begin());
}

Whereabouts Compiler::whereabouts_of(int call) const {
  const Target& target = job_.targets[target_of(call)];
  const std::optional<Delivery>& to = target.rules->to;
  if (call < targets() || !to) return {places_of(job_, target), {"target", call}};
  return {places_of(job_, *to), {"the delivery of target", target_of(call)}};
}

Load Compiler::depot_load_of(int call) const {
  const Target& target = job_.targets[target_of(call)];
  return job_.depots.empty() || target.rules->to ? 0 : to_load(target.load);
}

void Compiler::snap_starts_and_ends() {
  std::set<int> with_targets;
  for (int site = site_starts_.front(); site < site_starts_.back(); ++site) {
    with_targets.insert(locator_.region(site));
  }
  const auto starts_by_a_target = [&](const CompiledAgent& agent) {
    return agent.start != kNone && with_targets.contains(locator_.region(agent.start));
  };
  if (std::ranges::none_of(agents_, starts_by_a_target)) {
    for (const CompiledAgent& agent : agents_) locator_.snap_into(agent.start, with_targets);
  }
  std::map<int, std::set<int>> regions_for_ends;
  for (const CompiledAgent& agent : agents_) {
    if (agent.start != kNone) regions_for_ends[agent.end].insert(locator_.region(agent.start));
  }
  for (const auto& [end, regions] : regions_for_ends) locator_.snap_into(end, regions);
}

// Free agents take the first region to hold the most targets, or another that holds the same ones.
void Compiler::choose_regions() {
  int free_agents = 0;
  for (CompiledAgent& agent : agents_) {
    if (anchor_of(agent) == kNone) {
      ++free_agents;
      continue;
    }
    agent.region = locator_.region(anchor_of(agent));
    capacities_[agent.region] = std::max(capacities_[agent.region], agent.capacity);
    if (agent.end == kNone || locator_.leads(anchor_of(agent), agent.end)) continue;
    feasible_ = false;
    warnings_.push_back(agents_.size() == 1
                            ? fmt::format("the {} from the start", kEndIsCutOff)
                            : fmt::format("agent {}'s {}", &agent - agents_.data(), kEndIsCutOff));
    if (locator_.region(agent.end) == agent.region)
      warnings_.back() += " by arrows or one-way links";
  }
  if (free_agents == 0) return;

  std::map<int, std::vector<int>> targets_in;
  std::pair<std::size_t, int> best(0, 0);
  for (int target = 0; target < targets(); ++target) {
    const int delivery = delivery_of(target);
    for (const int site : sites_of(target)) {
      const auto is_near = [&](int other) {
        return locator_.region(other) == locator_.region(site);
      };
      if (delivery != kNone && std::ranges::none_of(sites_of(delivery), is_near)) continue;
      std::vector<int>& held = targets_in[locator_.region(site)];
      if (held.empty() || held.back() != target) held.push_back(target);
      if (held.size() > best.first) best = {held.size(), locator_.region(site)};
    }
  }
  tied_ = {best.second};
  for (const auto& [region, held] : targets_in) {
    if (region != best.second && held == targets_in.at(best.second)) tied_.push_back(region);
  }
  has_rival_regions_ = targets_in.size() > tied_.size();
  if (free_agents > 1 && targets_in.size() > 1) {
    warnings_.push_back(fmt::format(
        "walls divide the targets' places among {} regions, and the {} agents with no start and no "
        "end all keep to one; giving the agents starts lifts that",
        targets_in.size(), free_agents));
  }
}

void Compiler::snap_depots_and_targets() {
  std::set<int> regions(tied_.begin(), tied_.end());
  for (const auto& entry : capacities_) regions.insert(entry.first);
  for (const int depot : depots_) locator_.snap_into(depot, regions);
  const auto is_reached = [&](int site) { return regions.contains(locator_.region(site)); };
  for (int call = 0; call < calls(); ++call) {
    if (std::ranges::any_of(sites_of(call), is_reached)) continue;
    for (const int site : sites_of(call)) locator_.snap_into(site, regions);
  }
}

CompiledJob Compiler::compile(int region_choice) {
  CompiledJob result;
  result.map = map_;
  if (job_.map) result.moves = job_.moves.value_or(job_.map->data().default_moves);
  result.region_choices = region_choices();
  result.feasible = feasible_;
  ProblemDraft& problem = result.draft;
  problem.objective = job_.objective;
  problem.depots = depots_;
  problem.agents = agents_;
  for (CompiledAgent& agent : problem.agents) {
    if (anchor_of(agent) == kNone) agent.region = tied_.at(region_choice);
  }
  std::span<const Serving> chosen;
  if (!tied_.empty()) chosen = optional_.at(tied_.at(region_choice));
  std::vector<Serving> servings(fixed_.size() + chosen.size());
  std::ranges::merge(fixed_, chosen, servings.begin(), {}, &Serving::site, &Serving::site);
  std::vector<int> sites;
  int deliveries = 0;
  for (std::size_t k = 0; k < servings.size(); ++k) {
    const auto [site, call] = servings[k];
    sites.push_back(site);
    if (const std::string* bin = locator_.bin(site)) {
      result.bins.push_back({call >= targets(), target_of(call), site, bin});
    }
    if (k + 1 < servings.size() && servings[k + 1].call == call) continue;
    problem.add_task(target_of(call), sites, depot_load_of(call));
    if (call >= targets()) ++deliveries;
    sites.clear();
  }
  add_ties(job_, predecessors_, deliveries, problem);
  // Under TSPLIB's rounding a detour can be shorter, so two targets at one point stay two nodes.
  const bool is_unrounded = job_.metric == Metric::euclidean || job_.metric == Metric::manhattan ||
                            job_.metric == Metric::chebyshev;
  const bool is_metric = map_ || (!job_.matrix && is_unrounded);
  number_nodes(locator_, is_metric ? locator_.sites() : site_starts_.front(), nodes_of_sites_,
               result);
  if (locator_.is_one_way()) note_dead_ends(Components::of(*locator_.grid()), result);
  return result;
}

const std::string* CompiledJob::bin_at(const Stop& stop, int node) const {
  const std::pair call(stop.kind == StopKind::delivery, stop.target);
  const auto call_of = [](const BinAtNode& bin) { return std::pair(bin.is_delivery, bin.target); };
  const std::span own(std::ranges::lower_bound(bins, call, {}, call_of),
                      std::ranges::upper_bound(bins, call, {}, call_of));
  const auto found = std::ranges::find(own, node, &BinAtNode::node);
  return found == own.end() ? nullptr : found->name;
}

Position CompiledJob::position_of(int node) const {
  if (map) {
    const Point centre = map->centre_of(cells[node]);
    return {centre.x, centre.y};
  }
  const double* point = &coordinates[static_cast<std::size_t>(node) * dimensions];
  if (dimensions == 2) return {point[0], point[1]};
  return {point[0], point[1], {point + 2, point + dimensions}};
}

}  // namespace gridtour
