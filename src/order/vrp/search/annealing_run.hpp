// One stretch of annealing on one part of a problem: what it is given, and what it hands back.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "order/vrp/search/cooling.hpp"
#include "order/vrp/search/nearby.hpp"
#include "problem/evaluate.hpp"

namespace gridtour::vrp {

enum class Aim : std::uint8_t {
  improve,
  insert,  ///< What is left out, one request at a time, and nothing else.
  place,   ///< The required tasks that are left out, whatever the length.
};

struct AnnealingRun {
  const Problem& problem;
  std::span<const Itinerary> plan;
  const NeighbourLists& neighbours;
  std::span<const Surroundings> around;
  Cooling cooling{};
  double from = 0;  ///< How far the cooling has come, from 0 to 1.
  double to = 1;
  double overload_weight = 1;  ///< The price of a unit of load over a capacity, to begin with.
  double steps = 1;            ///< Ignored if the budget has a deadline.
  Budget budget{};
  /// These two are for a model that judges positions.
  Aim aim = Aim::improve;
  int most_agents = std::numeric_limits<int>::max();
};

struct AnnealingResult {
  Itineraries last{};  ///< Its trips may be overloaded.
  Itineraries best{};  ///< So may these, if they always were; under rules there are then none.
  double energy = 0;   ///< Of `last`, for comparing runs on the same part.
  double overload_weight = 1;
};

}  // namespace gridtour::vrp
