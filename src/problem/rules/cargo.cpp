#include <gridtour/error.hpp>

#include <algorithm>

#include "problem/summary_rule.hpp"

namespace gridtour::rules {
namespace {

/// The loads of pairs stay on board through a depot, and share the capacity with the others.
struct Cargo {
  static constexpr Rule::Scope kScope = Rule::Scope::route;
  static constexpr Feature kFeature = Feature::pairs;
  static constexpr bool kNeedsWholePairs = true;

  /// By how much a stretch changes what is on board.
  struct Summary {
    Load in_pairs = 0;
    Load for_depot = 0;
    Load peak = 0;
  };

  [[nodiscard]] Summary of(int /*agent*/, const Event& event) const {
    if (event.kind == Event::Kind::task) return pickups[event.target];
    if (event.kind == Event::Kind::delivery) return {-pickups[event.target].in_pairs};
    return {};
  }
  static Summary join(const Summary& first, Cost /*leg*/, const Summary& second) {
    return {first.in_pairs + second.in_pairs, first.for_depot + second.for_depot,
            std::max(first.peak, first.in_pairs + first.for_depot + second.peak)};
  }
  static Summary close(const Summary& trip) { return {trip.in_pairs, 0, trip.peak}; }
  [[nodiscard]] bool allows(int agent, const Summary& whole) const {
    return whole.peak <= capacities[agent];
  }
  static bool dominates(const auto& a, const auto& b) {
    return a.trip.for_depot <= b.trip.for_depot &&
           a.earlier.in_pairs + a.trip.in_pairs <= b.earlier.in_pairs + b.trip.in_pairs;
  }

  std::vector<Summary> pickups;
  std::vector<Load> capacities;
};

}  // namespace

std::shared_ptr<const Rule> cargo(const RuleSource& source) {
  const Job& job = source.job;
  const auto is_pair = [](const Target& target) { return target.rules->to.has_value(); };
  if (std::ranges::none_of(job.targets, is_pair)) return nullptr;
  Cargo rule;
  Load largest = -1;
  for (const Agent& agent : job.agents) {
    const std::optional<double>& capacity = agent.capacity ? agent.capacity : job.capacity;
    rule.capacities.push_back(capacity ? to_load(*capacity) : kUnlimited);
    if (capacity) largest = std::max(largest, rule.capacities.back());
  }
  if (largest < 0) return nullptr;
  double in_all = 0;
  for (const Target& target : job.targets) {
    const Load load = std::min(to_load(target.load), largest + 1);
    const Load for_depot = job.depots.empty() ? 0 : load;
    rule.pickups.push_back(is_pair(target) ? Cargo::Summary{load, 0, load}
                                           : Cargo::Summary{0, for_depot, for_depot});
    in_all += static_cast<double>(load);
  }
  const bool has_unlimited = std::ranges::max(rule.capacities) == kUnlimited;
  if (has_unlimited && in_all >= static_cast<double>(kUnlimited)) {
    throw InputError("the loads add up to more than 4e12, so each agent needs a capacity");
  }
  return make_rule(std::move(rule));
}

}  // namespace gridtour::rules
