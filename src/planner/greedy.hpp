// The strategies `nearest` and `given`, and what they would cost.
#pragma once

#include <gridtour/plan.hpp>

#include "planner/methods.hpp"

namespace gridtour {

inline constexpr Features kGreedyFeatures = kPlainFeatures | kRuleFeatures;

inline bool is_greedy(Strategy strategy) {
  return strategy == Strategy::nearest || strategy == Strategy::given;
}

/// When to give up on distances, for a walk or for its paths.
Cutoff greedy_cutoff(const Context& context, const Budget& budget);

Itineraries walk_greedily(const Context& context, Strategy strategy, Cutoff& cutoff);

/// With no bound.
std::optional<Solution> plan_greedily(const Attempt& attempt);

/// Absent, with a warning, if time runs out, since a baseline that is cut short would flatter the
/// plan.
std::optional<Baselines> price_baselines(const Context& context, const Budget& budget);

}  // namespace gridtour
