#include <algorithm>

#include "problem/summary_rule.hpp"

namespace gridtour::rules {
namespace {

/// Within a trip, ranks never fall.
struct Ranks {
  static constexpr Rule::Scope kScope = Rule::Scope::trip;
  static constexpr Feature kFeature = Feature::ranks;

  struct Summary {
    double lowest = kNever;
    double highest = -kNever;
    bool falls = false;
  };

  [[nodiscard]] Summary of(int /*agent*/, const Event& event) const {
    if (event.kind != Event::Kind::task) return {};
    const std::optional<double>& rank = ranks[event.target];
    return rank ? Summary{*rank, *rank} : Summary{};
  }
  static Summary join(const Summary& first, Cost /*leg*/, const Summary& second) {
    return {std::min(first.lowest, second.lowest), std::max(first.highest, second.highest),
            first.falls || second.falls || first.highest > second.lowest};
  }
  static bool allows(int /*agent*/, const Summary& whole) { return !whole.falls; }
  static bool dominates(const auto& a, const auto& b) { return a.trip.highest <= b.trip.highest; }

  std::vector<std::optional<double>> ranks;
};

}  // namespace

std::shared_ptr<const Rule> ranks(const RuleSource& source) {
  const auto has_rank = [](const Target& target) { return target.rules->rank.has_value(); };
  if (std::ranges::none_of(source.job.targets, has_rank)) return nullptr;
  Ranks rule;
  for (const Target& target : source.job.targets) rule.ranks.push_back(target.rules->rank);
  return make_rule(std::move(rule));
}

}  // namespace gridtour::rules
