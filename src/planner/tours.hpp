// One agent on one trip: from tasks to the nodes that it must pass, and back.
#pragma once

#include "planner/methods.hpp"
#include "planner/order_nodes.hpp"

namespace gridtour {

/// Whether a lone agent serves all tasks on one trip, so that only their order and places are open.
bool is_one_trip(const Problem& problem);

/// The shortest route for such a problem, with each task served at its node in `places`.
Solution plan_tour(const Context& context, std::span<const int> places, Thoroughness thoroughness,
                   const Budget& budget);

std::optional<Solution> plan_as_tour(const Attempt& attempt);
/// With dead ends: serves the tasks of the heaviest chain of components.
std::optional<Solution> plan_along_a_chain(const Attempt& attempt);
std::optional<Cost> tour_bound(const Context& context, const Budget& budget);

}  // namespace gridtour
