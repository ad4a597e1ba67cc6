#pragma once

#include <span>

#include "order/vrp/search/nearby.hpp"
#include "problem/solution.hpp"

namespace gridtour::vrp {

/// Adds a visit to the nearest depot before each task that would overload its agent.
void relieve_overloads(const Problem& problem, std::span<const Surroundings> around,
                       Itineraries& plan);

}  // namespace gridtour::vrp
