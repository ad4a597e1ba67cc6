// One stretch of annealing on one part of a problem: what it is given, and what it hands back.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "order/vrp/search/cooling.hpp"
#include "order/vrp/search/nearby.hpp"
#include "problem/problem.hpp"

namespace gridtour::vrp {

/// Less is better.
struct Score {
  Cost objective = kUnreachable;
  Cost total = kUnreachable;
  auto operator<=>(const Score&) const = default;  // NOLINT(*-use-nullptr): a false alarm.
};

struct AnnealingRun {
  const Problem& problem;  ///< Its `regions` are not read: see `around`.
  std::span<const Itinerary> plan;
  const NeighbourLists& neighbours;
  std::span<const Surroundings> around;
  Cooling cooling{};
  double from = 0;  ///< How far the cooling has come, from 0 to 1.
  double to = 1;
  double overload_weight = 1;  ///< The price of a unit of load over a capacity, to begin with.
  double steps = 1;            ///< Ignored if the budget has a deadline.
  Budget budget{};
};

struct AnnealingResult {
  std::vector<Itinerary> last{};  ///< Its trips may be overloaded.
  std::vector<Itinerary> best{};  ///< So may these, if they always were.
  double energy = 0;              ///< Of `last`, for comparing runs on the same part.
  double overload_weight = 1;
};

}  // namespace gridtour::vrp
