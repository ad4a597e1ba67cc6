#pragma once

#include <cstdint>
#include <initializer_list>

namespace gridtour {

/// What sets a problem apart from one agent that serves every task, each at one place, on two-way
/// floor. Methods and bounds list those that they handle, so a new one reaches none of them.
enum class Feature : std::uint8_t {
  several_agents,
  load,            ///< There is a depot.
  choices,         ///< Some task has several places.
  non_metric,      ///< A detour may be shorter than the direct leg.
  one_way,         ///< A distance may differ by direction.
  dead_ends,       ///< Within a region, there may be no way back. Tasks may have to be left out.
  optional_tasks,  ///< Some task may be left out, at the price of its prize.
  times,           ///< There is a deadline, or the objective is to finish soon.
  pairs,           ///< Some loads go from a pickup to a delivery.
  precedence,
  ranks,
  range,
  orders,           ///< Some tasks must share a trip, or be in one that ends at a depot.
  other_objective,  ///< Neither the total nor the longest route.
  other_rule,       ///< A rule that has no feature of its own.
};

class Features {
 public:
  constexpr Features(std::initializer_list<Feature> features = {}) {
    for (const Feature feature : features) add(feature);
  }
  static constexpr Features all() {
    Features every;
    every.bits_ = ~0U;
    return every;
  }

  constexpr void add(Feature feature, bool is_present = true) {
    if (is_present) bits_ |= bit_of(feature);
  }
  constexpr Features operator|(Features others) const {
    others.bits_ |= bits_;
    return others;
  }
  [[nodiscard]] constexpr bool has(Feature feature) const { return (bits_ & bit_of(feature)) != 0; }
  [[nodiscard]] constexpr bool within(Features others) const {
    return (bits_ & ~others.bits_) == 0;
  }

 private:
  static constexpr unsigned bit_of(Feature feature) { return 1U << static_cast<int>(feature); }

  unsigned bits_ = 0;
};

/// Those of travel, load and agents: a problem with no other has no rules.
inline constexpr Features kPlainFeatures{Feature::several_agents, Feature::load,
                                         Feature::choices,        Feature::non_metric,
                                         Feature::one_way,        Feature::dead_ends};
/// Those under which a route that has broken a rule cannot mend it by going on.
inline constexpr Features kRuleFeatures{
    Feature::optional_tasks, Feature::times, Feature::pairs,  Feature::precedence,
    Feature::ranks,          Feature::range, Feature::orders, Feature::other_objective};

}  // namespace gridtour
