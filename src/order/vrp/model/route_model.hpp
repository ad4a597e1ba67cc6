// What the route search asks about rules. It knows lengths, and nothing else of what is allowed.
#pragma once

#include <concepts>
#include <cstdint>

#include "problem/route_lists.hpp"

namespace gridtour::vrp {

/// How much of a trip some tasks take up. Sizes add.
using Size = std::int64_t;

/// The terms on which a model may let a limit be passed for a while.
struct PenaltyTerms {
  bool is_allowed = false;
  double weight = 1;  ///< The price of a unit too much.
};

/// A model reads the routes, and is told of each edit:
///   m.open(trip), m.close(trip)        a trip comes into use, or goes out of it
///   m.fill(trip, change)               its tasks' size has changed
///   m.touch(trip)                      its tasks or its legs have
///   m.place(first, last)               these consecutive stops are new where they stand
///   m.commit(), undo(), save(), restore()   as for the routes, but undo() comes before theirs
/// It answers, from the quickest question to the slowest:
///   m.demand(size, most_penalty)       what so much needs of a trip, if it may pay this penalty
///   m.may_take(trip, demand)           false for a trip that is not worth a look, and for kNoTrip
///   m.may_take_alone(agent, demand)    the same, for a new trip
///   m.may_shift(size, trip, most_penalty)   the same, for so much more in a trip
///   m.joining_penalty(trip, demand)    wherever in the trip a task goes
///   m.penalty()                        of all the routes; kUnreachable if no price makes up for
///   one m.violations()                     how many trips or routes are penalised
/// If M::kJudgesPositions, it matters where in a trip a task goes: see rule_model.hpp.
template <class M>
concept RouteModel =
    std::constructible_from<M, const Problem&, const RouteLists&, const PenaltyTerms&> &&
    requires(M& m, int task, int trip, int agent, Size size, Cost most_penalty,
             const typename M::Demand& demand) {
  m.open(trip), m.close(trip), m.fill(trip, size), m.touch(trip), m.place(task, task);
  m.commit(), m.undo(), m.save(), m.restore();
  { M::kJudgesPositions } -> std::convertible_to<bool>;
  { m.size(task) } -> std::same_as<Size>;
  { m.demand(size, most_penalty) } -> std::same_as<typename M::Demand>;
  { m.may_take(trip, demand) } -> std::same_as<bool>;
  { m.may_take_alone(agent, demand) } -> std::same_as<bool>;
  { m.may_shift(size, trip, most_penalty) } -> std::same_as<bool>;
  { m.joining_penalty(trip, demand) } -> std::same_as<Cost>;
  { m.penalty() } -> std::same_as<Cost>;
  { m.violations() } -> std::same_as<int>;
};

}  // namespace gridtour::vrp
