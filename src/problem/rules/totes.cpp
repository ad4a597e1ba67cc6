#include <algorithm>
#include <set>
#include <string_view>

#include "problem/summary_rule.hpp"

namespace gridtour::rules {
namespace {

/// A trip holds at most so many orders, and ends at a depot if any of its targets is bound for one.
/// That an order stays together is a tie, so it is counted at its first target alone.
struct Totes {
  static constexpr Rule::Scope kScope = Rule::Scope::trip;
  static constexpr Feature kFeature = Feature::orders;

  struct Summary {
    int orders = 0;
    bool needs_depot = false;
    bool is_last = false;
  };

  [[nodiscard]] Summary of(int /*agent*/, const Event& event) const {
    if (event.kind == Event::Kind::task) return targets[event.target];
    return {.is_last = event.kind == Event::Kind::end};
  }
  static Summary join(Summary first, Cost /*leg*/, Summary second) {
    return {first.orders + second.orders, first.needs_depot || second.needs_depot, second.is_last};
  }
  [[nodiscard]] bool allows(int agent, Summary whole) const {
    return whole.orders <= most[agent] && !(whole.needs_depot && whole.is_last);
  }
  static bool dominates(const auto& a, const auto& b) {
    return a.trip.orders <= b.trip.orders && (!a.trip.needs_depot || b.trip.needs_depot);
  }

  std::vector<Summary> targets;
  std::vector<int> most;
};

}  // namespace

std::shared_ptr<const Rule> totes(const RuleSource& source) {
  const Job& job = source.job;
  const auto needs_rule = [](const Target& target) {
    // A load takes its trip to a depot anyway.
    return target.rules->order || (is_bound_for_depot(*target.rules) && to_load(target.load) == 0);
  };
  if (std::ranges::none_of(job.targets, needs_rule)) return nullptr;
  Totes rule;
  std::set<std::string_view> seen;
  for (const Target& target : job.targets) {
    const std::optional<std::string>& order = target.rules->order;
    rule.targets.push_back({order && seen.insert(*order).second ? 1 : 0, needs_rule(target)});
  }
  for (const Agent& agent : job.agents) rule.most.push_back(most_totes_of(job, agent));
  return make_rule(std::move(rule));
}

}  // namespace gridtour::rules
