// The search for routing problems of every kind: ruin and recreate by string removal under
// simulated annealing (Christiaens and Vanden Berghe, 2020), with swaps of trip ends. A step takes
// the same few microseconds at any size, and memory is linear. Practical to a million tasks.
#pragma once

#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "order/vrp/search/anneal.hpp"
#include "order/vrp/search/rounds.hpp"
#include "problem/distances.hpp"
#include "problem/problem.hpp"

namespace gridtour {

/// One itinerary for each agent. The first plan is finished even if the budget is spent.
template <Distances D>
std::vector<Itinerary> search_trips(const TripSearchInput& input, D distances,
                                    const Budget& budget) {
  std::vector<D> own(budget.workers->count(), distances);
  const vrp::Engine engine{
      .measure = [&](int a, int b) { return own.front()(a, b); },
      .estimate = [&](int a, int b) { return own.front().estimate(a, b); },
      .anneal = [&](const vrp::AnnealingRun& run,
                    int worker) { return vrp::Annealer<D>(run, own[worker]).anneal(); },
      .searches = D::kSearches};
  return vrp::search_in_rounds(input, budget, engine);
}

}  // namespace gridtour
