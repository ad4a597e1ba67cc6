// The search for routing problems of every kind: ruin and recreate by string removal under
// simulated annealing (Christiaens and Vanden Berghe, 2020), with swaps of trip ends. A step takes
// the same few microseconds at any size, and memory is linear. Practical to a million tasks.
#pragma once

#include <functional>
#include <vector>

#include "model/budget.hpp"
#include "model/distances.hpp"
#include "model/routing.hpp"
#include "order/trips/anneal.hpp"
#include "order/trips/rounds.hpp"

namespace gridtour {

/// One itinerary for each walker. The first plan is finished even if the budget is spent.
template <Distances D>
std::vector<Itinerary> search_trips(const TripSearchInput& input, D distances,
                                    const Budget& budget) {
  std::vector<D> own(budget.workers->count(), distances);
  const trips::Engine engine{
      .measure = [&](int a, int b) { return own.front()(a, b); },
      .estimate = [&](int a, int b) { return own.front().estimate(a, b); },
      .anneal = [&](const trips::Stint& stint,
                    int worker) { return trips::Annealer<D>(stint, own[worker]).run(); },
      .searches = D::kSearches};
  return trips::search_in_rounds(input, budget, engine);
}

}  // namespace gridtour
