// Orders into carts.
#pragma once

#include <gridtour/plan.hpp>

#include "planner/methods.hpp"

namespace gridtour {

std::optional<Solution> plan_in_batches(const Attempt& attempt);

/// The strategy `given`: trips are filled first come, first served, and walked by rank and then in
/// `sequence`, which lists the tasks or is empty. Absent if the problem cannot be batched.
std::optional<Itineraries> fill_carts_in_turn(const Context& context, std::span<const int> sequence,
                                              const Budget& budget);

/// Sets `single` and `first_come`: the objective's value with a trip for each order, and with trips
/// filled in input order, both well routed. Where the agents have no time for those trips, a total
/// is their walking from the depots and back, and any other value is unset.
void price_batch_baselines(const Context& context, const Budget& budget, Baselines& baselines);

}  // namespace gridtour
