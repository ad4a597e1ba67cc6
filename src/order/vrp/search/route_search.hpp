// The search for routing problems of every kind: ruin and recreate by string removal under
// simulated annealing (Christiaens and Vanden Berghe, 2020), with swaps of trip ends. With load
// alone, a step takes the same few microseconds at any size, and memory is linear. Practical to a
// million tasks.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "order/vrp/model/load_model.hpp"
#include "order/vrp/search/anneal.hpp"
#include "order/vrp/search/rounds.hpp"
#include "order/vrp/search/rule_distances.hpp"

namespace gridtour {
namespace vrp {

template <RouteModel M, Distances D>
Itineraries search_with_model(const RouteSearchInput& input, std::vector<D>& for_each_worker,
                              const Budget& budget, bool searches = D::kSearches) {
  D& own = for_each_worker.front();
  return search_in_rounds(
      input, budget,
      {.measure = [&](int from, int to) { return own(from, to); },
       .estimate = [&](int from, int to) { return own.estimate(from, to); },
       .anneal = [&](const AnnealingRun& run,
                     int worker) { return Annealer<D, M>(run, for_each_worker[worker]).anneal(); },
       .searches = searches,
       .has_rules = M::kJudgesPositions});
}

Itineraries search_under_rules(const RouteSearchInput& input,
                               std::vector<RuleDistances> for_each_worker, const Budget& budget);

}  // namespace vrp

/// The first plan is finished even if the budget is spent, though rules may then leave tasks out.
/// There are no routes if some agent cannot keep the rules even when idle.
template <Distances D>
Itineraries search_routes(const RouteSearchInput& input, D distances, const Budget& budget) {
  std::vector<D> own(budget.workers->count(), distances);
  if (input.problem.is_plain() && !input.problem.has(Feature::dead_ends))
    return vrp::search_with_model<vrp::LoadModel>(input, own, budget);
  std::vector<vrp::RuleDistances> erased;
  erased.reserve(own.size());
  for (D& each : own) erased.push_back(vrp::RuleDistances::of(each));
  return vrp::search_under_rules(input, std::move(erased), budget);
}

// Compiled once, and so always optimised, whoever includes this.
extern template Itineraries search_routes(const RouteSearchInput&, CostMatrix, const Budget&);

}  // namespace gridtour
