// What the route search asks about rules. It knows lengths, and nothing else of what is allowed.
#pragma once

#include <concepts>
#include <cstdint>

#include "order/vrp/model/route_lists.hpp"

namespace gridtour::vrp {

/// How much of a trip some tasks take up. Sizes add.
using Size = std::int64_t;

/// The terms on which a model may let trips be too full for a while.
struct PenaltyTerms {
  bool is_allowed = false;
  double weight = 1;  ///< The price of a unit of size too much.
};

/// A task after the stop `left`, by legs of these lengths.
struct Insertion {
  int task = 0;
  int left = kNone;
  Cost before = 0;
  Cost after = 0;
  /// If set, `left` is a trip's head, and `after` leads to a new visit to a depot. This is the leg
  /// from there.
  Cost from_depot = kNone;
};

/// A model reads the routes, and is told of each edit:
///   m.open(trip), m.close(trip)        a trip comes into use, or goes out of it
///   m.fill(trip, change)               its tasks' size has changed
///   m.touch(trip)                      its tasks or its legs have
///   m.commit(), undo(), save(), restore()   as for the routes
/// It answers, from the quickest question to the slowest:
///   m.demand(task, most_penalty)       what the task needs of a trip, if it may pay this penalty
///   m.may_take(trip, demand)           false for a trip that is not worth a look, and for kNoTrip
///   m.may_take_alone(agent, demand)    the same, for a new trip
///   m.may_shift(size, trip, most_penalty)   the same, for so much more in a trip
///   m.joining_penalty(trip, demand)    wherever in the trip the task goes
///   m.allows(insertion)                asked only if M::kJudgesPositions
///   m.breaks_rule(trip)                whether no price makes up for it, or for its route
///   m.penalty()                        of all the routes; kUnreachable if one breaks a rule
///   m.violations()                     how many trips are penalised
template <class M>
concept RouteModel =
    std::constructible_from<M, const Problem&, const RouteLists&, const PenaltyTerms&> &&
    requires(M& m, int task, int trip, int agent, Size size, Cost most_penalty,
             const typename M::Demand& demand, const Insertion& insertion) {
  m.open(trip), m.close(trip), m.fill(trip, size), m.touch(trip);
  m.commit(), m.undo(), m.save(), m.restore();
  { M::kJudgesPositions } -> std::convertible_to<bool>;
  { m.size(task) } -> std::same_as<Size>;
  { m.demand(task, most_penalty) } -> std::same_as<typename M::Demand>;
  { m.may_take(trip, demand) } -> std::same_as<bool>;
  { m.may_take_alone(agent, demand) } -> std::same_as<bool>;
  { m.may_shift(size, trip, most_penalty) } -> std::same_as<bool>;
  { m.joining_penalty(trip, demand) } -> std::same_as<Cost>;
  { m.allows(insertion) } -> std::same_as<bool>;
  { m.breaks_rule(trip) } -> std::same_as<bool>;
  { m.penalty() } -> std::same_as<Cost>;
  { m.violations() } -> std::same_as<int>;
};

}  // namespace gridtour::vrp
