#include "problem/summary_rule.hpp"

namespace gridtour::rules {
namespace {

/// No trip costs more than its agent's range.
struct TripRange {
  static constexpr Rule::Scope kScope = Rule::Scope::trip;
  static constexpr Feature kFeature = Feature::range;
  static constexpr bool kSeesOnlyLength = true;
  using Summary = double;

  static Summary of(int /*agent*/, const Event& /*event*/) { return 0; }
  static Summary join(Summary first, Cost leg, Summary second) {
    return first + static_cast<double>(leg) + second;
  }
  [[nodiscard]] double excess(int agent, Summary length) const {
    return std::max(0.0, length - ranges[agent]);
  }
  static bool dominates(const auto& a, const auto& b) { return a.trip <= b.trip; }

  std::vector<double> ranges;
};

}  // namespace

std::shared_ptr<const Rule> range(const RuleSource& source) {
  TripRange rule;
  for (const Agent& agent : source.job.agents) {
    rule.ranges.push_back(with_slack(range_of(source.job, agent)) * source.cost_of_unit);
  }
  if (std::ranges::min(rule.ranges) == kNever) return nullptr;
  return make_rule(std::move(rule));
}

}  // namespace gridtour::rules
