// What a new rule has to write, and how trips are joined into a route under it.
#pragma once

#include <concepts>
#include <limits>
#include <type_traits>
#include <utility>

#include "problem/rule.hpp"

namespace gridtour {

/// A `Summary` says all that the rule needs to know of a stretch of consecutive events.
///   R::kScope                    whether it judges each trip, or each route
///   r.of(agent, event)           the summary of one event, without its leg
///   r.join(first, leg, second)   of two stretches and the leg between them; associative
///   r.allows(agent, whole)       whether a whole trip or route keeps the rule; or, so that a
///   search r.excess(agent, whole)       may break it for a while, by how much it does not
/// These are optional:
///   R::kFeature                  lets methods and bounds list the rule
///   r.close(trip)                what a whole trip is to the rest of its route
///   r.dominates(a, b)            whether one `Beginning` is as good as another, for proofs
///   r.finish(whole)              when the agent is done
///   R::kNeedsWholePairs          it cannot judge a pickup without its delivery
///   R::kSeesOnlyLength           tasks mean nothing to it, so no trip need be walked
template <class R>
concept RuleDefinition = std::is_trivially_copyable_v<typename R::Summary> &&
    requires(const R& r, int agent, const Event& event, const typename R::Summary& summary) {
  { R::kScope } -> std::convertible_to<Rule::Scope>;
  { r.of(agent, event) } -> std::same_as<typename R::Summary>;
  { r.join(summary, Cost{}, summary) } -> std::same_as<typename R::Summary>;
};

/// Whole trips come to a summary under a rule of routes, and to an excess under one of trips.
template <RuleDefinition R>
class RouteAlgebra {
 public:
  using Summary = typename R::Summary;
  static constexpr bool kJudgesRoutes = R::kScope == Rule::Scope::route;
  using Trips = std::conditional_t<kJudgesRoutes, Summary, double>;

  /// A route's beginning: its whole trips, and the one under way.
  struct Beginning {
    Trips earlier;
    Summary trip;
  };

  explicit RouteAlgebra(R definition) : rule(std::move(definition)) {}

  [[nodiscard]] Trips start(int agent) const {
    if constexpr (kJudgesRoutes) {
      return rule.of(agent, {Event::Kind::start});
    } else {
      return 0;
    }
  }

  [[nodiscard]] Trips close(int agent, const Summary& trip) const {
    if constexpr (!kJudgesRoutes) {
      return excess(agent, trip);
    } else if constexpr (requires { rule.close(trip); }) {
      return rule.close(trip);
    } else {
      return trip;
    }
  }

  [[nodiscard]] Trips chain(const Trips& first, const Trips& second) const {
    if constexpr (kJudgesRoutes) {
      return rule.join(first, 0, second);
    } else {
      return first + second;
    }
  }

  [[gnu::always_inline]] void extend(int agent, Beginning& route, const Event& event) const {
    route.trip = rule.join(route.trip, event.leg, rule.of(agent, event));
    if (event.kind != Event::Kind::reach_depot) return;
    route = {chain(route.earlier, close(agent, route.trip)),
             rule.of(agent, {Event::Kind::begin_trip})};
  }

  [[nodiscard]] Judgement verdict(int agent, const Trips& route) const {
    if constexpr (!kJudgesRoutes) {
      return {route};
    } else if constexpr (requires { rule.finish(route); }) {
      return {excess(agent, route), rule.finish(route)};
    } else {
      return {excess(agent, route)};
    }
  }

  R rule;

 private:
  [[nodiscard]] double excess(int agent, const Summary& whole) const {
    if constexpr (requires { rule.excess(agent, whole); }) {
      return rule.excess(agent, whole);
    } else {
      return rule.allows(agent, whole) ? 0 : std::numeric_limits<double>::infinity();
    }
  }
};

}  // namespace gridtour
