// The ways to order a job's tasks. Each joins travel to a method of order.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compile/context.hpp"
#include "order/tsp/shape.hpp"

namespace gridtour {

/// How hard to try, where the budget has no deadline.
enum class Effort : std::uint8_t {
  quick,  ///< A good order soon, with no bound.
  usual,  ///< What suits the size.
  proof,  ///< On to a proof.
};

struct NodeOrder {
  std::vector<int> route;
  Cost bound = 0;
};

/// `exact` reaches this many nodes with one agent: the matrix then takes 200 MB.
inline constexpr int kMostNodesProved = 5000;

/// The shortest route through all of a travel's nodes, which share a region.
NodeOrder order_nodes(const Travel& travel, const TourShape& shape, Effort effort,
                      const Budget& budget);

/// A bound on that route, with no search for it.
Cost bound_nodes(const Travel& travel, const TourShape& shape, const Budget& budget);

/// Whether one agent serves all tasks on one trip, so that only their order and places are open.
bool is_one_trip(const Context& context);
/// The shortest route for such a problem, with each task served at its node in `places`.
Solution plan_tour(const Context& context, std::span<const int> places, Effort effort,
                   const Budget& budget);
/// A bound for such a problem where no task has a choice of places.
Cost tour_bound(const Context& context, const Budget& budget);

/// Any other problem: depots, several agents, or a choice of places.
Solution plan_trips(Context& context, Effort effort, const Budget& budget);
/// A bound for any problem, in about linear time.
Cost simple_bound(const Context& context, const Budget& budget);

/// `strategy` is nearest or given.
std::vector<Itinerary> walk_greedily(const Context& context, Strategy strategy, Cutoff& cutoff);

}  // namespace gridtour
