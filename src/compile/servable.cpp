// The compiler's last step: which sites can serve each target, and why the others cannot be served.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "compile/barriers.hpp"
#include "compile/compile.hpp"
#include "compile/one_way_reach.hpp"
#include "compile/terms.hpp"

namespace gridtour {

Unserved unserved_target(const Job& job, int target, Reason reason, std::string hint) {
  const std::string& name = name_of_target(job.targets[target]);
  if (reason != Reason::unknown_name && prize_of(job, job.targets[target]))
    reason = Reason::skipped;
  return {target, trimmed(name).empty() ? "" : name, reason, std::move(hint)};
}

/// Which agents can call where.
class Compiler::Access {
 public:
  explicit Access(const Compiler& compiler) : compiler_(compiler), locator_(compiler.locator_) {
    if (locator_.is_one_way()) one_way_.emplace(locator_, compiler.agents_, compiler.depots_);
    for (const int depot : compiler.depots_) depot_regions_.insert(locator_.region(depot));
    for (const CompiledAgent& agent : compiler.agents_) {
      if (anchor_of(agent) == kNone) free_capacity_ = std::max(free_capacity_, agent.capacity);
    }
  }

  /// The largest capacity among the agents with a start or an end that can call at a site.
  [[nodiscard]] std::optional<Load> anchored_capacity(int site, bool needs_depot) const {
    if (one_way_) return one_way_->capacity_at(site, needs_depot);
    if (!is_among_agents(site, needs_depot)) return std::nullopt;
    return compiler_.capacities_.at(locator_.region(site));
  }

  /// The same among all, if the free agents choose the site's region.
  [[nodiscard]] std::optional<Load> capacity(int site, bool needs_depot) const {
    const std::optional<Load> anchored = anchored_capacity(site, needs_depot);
    if (!compiler_.optional_.contains(locator_.region(site))) return anchored;
    return std::max(anchored.value_or(0), free_capacity_);
  }

  /// Whether only arrows could keep those with a start or an end from it.
  [[nodiscard]] bool is_among_agents(int site, bool needs_depot) const {
    const int region = locator_.region(site);
    return compiler_.capacities_.contains(region) &&
           (!needs_depot || depot_regions_.contains(region));
  }

  [[nodiscard]] bool needs_depot(int target) const {
    return compiler_.depot_load_of(target) > 0 ||
           is_bound_for_depot(*compiler_.job_.targets[target].rules);
  }

 private:
  const Compiler& compiler_;
  const Locator& locator_;
  std::optional<OneWayReach> one_way_;
  std::set<int> depot_regions_;
  Load free_capacity_ = 0;
};

/// Lists the sites that serve a target and its delivery, or says why there are none.
std::optional<Unserved> Compiler::admit(int target, const Access& access) {
  const int delivery = delivery_of(target);
  const Load load = delivery == kNone ? depot_load_of(target) : to_load(job_.targets[target].load);
  const bool needs_depot = access.needs_depot(target);
  Reason reason = faults_[target].value_or(
      delivery == kNone ? Reason::cut_off : faults_[delivery].value_or(Reason::cut_off));
  bool is_served = false;
  for (const int call : {target, delivery}) {
    if (call == kNone) break;
    for (const int site : sites_of(call)) {
      const std::optional<Load> capacity = access.capacity(site, needs_depot);
      const auto completes = [&](int other) {
        const std::optional<Load> there = access.capacity(other, false);
        if (!there ||
            !(call == target ? locator_.leads(site, other) : locator_.leads(other, site))) {
          return false;
        }
        reason = Reason::too_heavy;
        return load <= *there;
      };
      if (!capacity ||
          (delivery != kNone &&
           std::ranges::none_of(sites_of(call == target ? delivery : target), completes))) {
        continue;
      }
      reason = Reason::too_heavy;
      if (load > *capacity) continue;
      is_served = true;
      const auto choice = optional_.find(locator_.region(site));
      const bool is_fixed = choice == optional_.end() ||
                            (delivery == kNone && access.anchored_capacity(site, needs_depot));
      (is_fixed ? fixed_ : choice->second).push_back({site, call});
    }
  }
  return is_served ? std::nullopt : std::optional(Unserved{.target = target, .reason = reason});
}

void Compiler::leave_out_heavy_orders(std::vector<Unserved>& left_out) const {
  const Load capacity = std::ranges::max(agents_, {}, &CompiledAgent::capacity).capacity;
  if (capacity == kUnlimited) return;
  std::map<std::string_view, double> loads;
  for (int target = 0; target < targets(); ++target) {
    const std::optional<std::string>& order = job_.targets[target].rules->order;
    if (order) loads[*order] += static_cast<double>(depot_load_of(target));
  }
  const auto listed = std::ssize(left_out);
  for (int target = 0; target < targets() && !loads.empty(); ++target) {
    const std::optional<std::string>& order = job_.targets[target].rules->order;
    if (!order || loads[*order] <= static_cast<double>(capacity) ||
        std::ranges::binary_search(left_out.begin(), left_out.begin() + listed, target, {},
                                   &Unserved::target)) {
      continue;
    }
    left_out.push_back(
        {target, "", Reason::does_not_fit,
         fmt::format("order {} has a load of {}, and no agent carries more than {}", *order,
                     loads[*order] / kLoadUnit, static_cast<double>(capacity) / kLoadUnit)});
  }
}

void Compiler::explain(std::vector<Unserved>& left_out, const Access& access) {
  std::vector<int> reached;  // A site in each agent's region.
  for (const CompiledAgent& agent : agents_) {
    if (anchor_of(agent) != kNone) reached.push_back(anchor_of(agent));
  }
  for (const auto& [region, servings] : optional_) {
    if (!servings.empty()) reached.push_back(servings.front().site);
  }
  Barriers barriers(job_, locator_, std::move(reached));
  for (Unserved& entry : left_out) {
    const auto is_open = [&](int site) { return access.capacity(site, false).has_value(); };
    const auto is_among_agents = [&](int site) {
      return access.is_among_agents(site, access.needs_depot(entry.target));
    };
    int call = entry.target;
    if (delivery_of(call) != kNone && entry.reason != Reason::too_heavy && !faults_[call] &&
        (faults_[delivery_of(call)] || std::ranges::any_of(sites_of(call), is_open))) {
      call = delivery_of(call);
    }
    if (entry.reason != Reason::cut_off) {
      entry.hint = locator_.hint(whereabouts_of(call), entry.reason);
    } else if (locator_.is_one_way() && std::ranges::any_of(sites_of(call), is_among_agents)) {
      entry.hint =
          "the arrows or one-way links let no agent get there, and on to where it must end";
    } else {
      entry.hint = barriers.hint(site_starts_[call], site_starts_[call + 1]);
    }
    if (call == entry.target) continue;
    const std::optional<Delivery>& to = job_.targets[entry.target].rules->to;
    const std::string name = to ? to->location : "";
    entry.hint = "this is about the place that its load goes to" +
                 (name.empty() ? "" : ", " + name) + (entry.hint.empty() ? "" : ": " + entry.hint);
  }
}

void Compiler::sort_out_targets() {
  for (const int region : tied_) optional_[region];
  const Access access(*this);
  std::erase_if(depots_, [&](int depot) { return !access.anchored_capacity(depot, false); });
  std::vector<Unserved> left_out;
  for (int target = 0; target < targets(); ++target) {
    if (std::optional<Unserved> entry = admit(target, access))
      left_out.push_back(std::move(*entry));
  }
  if (!left_out.empty()) explain(left_out, access);
  leave_out_heavy_orders(left_out);
  if (left_out.empty() && senders_.empty()) return;

  std::vector<bool> is_out(targets());
  for (const Unserved& entry : left_out) is_out[entry.target] = true;
  Dependants(job_, predecessors_).spread(is_out, [&](int target, int cause) {
    left_out.push_back({target, "", Reason::does_not_fit, hint_of_fall(job_, target, cause)});
  });
  const auto weed = [&](std::vector<Serving>& servings) {
    std::erase_if(servings, [&](Serving serving) { return is_out[target_of(serving.call)]; });
    std::ranges::sort(servings, {}, [](Serving own) { return std::pair(own.site, own.call); });
  };
  weed(fixed_);
  for (auto& [region, servings] : optional_) weed(servings);
  for (Unserved& entry : left_out) {
    unserved_.push_back(unserved_target(job_, entry.target, entry.reason, std::move(entry.hint)));
    if (unserved_.back().reason != Reason::skipped && !job_.allow_unserved) feasible_ = false;
  }
}

}  // namespace gridtour
