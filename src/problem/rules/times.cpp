// Windows, service, shifts, and release and due times. An agent that is late is put back to the
// deadline, and its lateness is counted (the time warp of Nagata, Braysy and Dullaert, 2010).
#include "job/times.hpp"

#include <algorithm>

#include "problem/summary_rule.hpp"

namespace gridtour::rules {
namespace {

/// Times are in units of cost.
struct Times {
  static constexpr Rule::Scope kScope = Rule::Scope::route;
  static constexpr Feature kFeature = Feature::times;

  /// Reached at time t, a stretch is left at max(ready, min(t, latest) + duration).
  struct Summary {
    double duration = 0;
    double ready = 0;
    double latest = kNever;
    double lateness = 0;  ///< However early it is reached.
    double release = 0;   ///< These two bind the ends of its trip.
    double due = kNever;
  };

  [[nodiscard]] Summary of(int agent, const Event& event) const {
    switch (event.kind) {
      case Event::Kind::task:
        return targets[event.target];
      case Event::Kind::delivery:
        return deliveries[event.target];
      case Event::Kind::start:
        return {.ready = shifts[agent].from};
      case Event::Kind::reach_depot:
        return {.duration = depot_time, .ready = depot_time};
      case Event::Kind::end:
        return {.latest = shifts[agent].to};
      default:
        return {};
    }
  }

  static Summary join(const Summary& first, Cost leg, const Summary& second) {
    const auto walk = static_cast<double>(leg);
    const double arrival = first.ready + walk;
    const double in_time = std::min(arrival, second.latest);
    const double late = arrival - in_time;
    const double duration = first.duration + walk - late;
    return {duration + second.duration,
            std::max(in_time + second.duration, second.ready),
            std::min(first.latest, second.latest - duration),
            first.lateness + second.lateness + late,
            std::max(first.release, second.release),
            std::min(first.due, second.due)};
  }

  [[nodiscard]] Summary close(Summary trip) const {
    if (!binds_trips) return trip;
    trip = join(join({.ready = trip.release}, 0, trip), 0, {.latest = trip.due + depot_time});
    return {trip.duration, trip.ready, trip.latest, trip.lateness};
  }

  static double excess(int /*agent*/, const Summary& whole) { return whole.lateness; }
  static double finish(const Summary& whole) { return whole.ready; }

  template <class Beginning>
  [[nodiscard]] bool dominates(const Beginning& a, const Beginning& b) const {
    const auto clock = [&](const Beginning& route) {
      return join(route.earlier, 0, close(route.trip)).ready;
    };
    // A later release holds up the whole trip.
    return clock(a) <= clock(b) &&
           (!binds_trips || (a.trip.due >= b.trip.due && a.trip.duration <= b.trip.duration &&
                             a.trip.latest >= b.trip.latest));
  }

  std::vector<Summary> targets{};
  std::vector<Summary> deliveries{};
  std::vector<Span> shifts{};
  double depot_time = 0;
  bool binds_trips = false;
};

}  // namespace

std::shared_ptr<const Rule> times(const RuleSource& source) {
  const Job& job = source.job;
  if (!is_timed(job)) return nullptr;
  const JobTimes clock(job);
  const double unit = source.cost_of_second();
  bool has_deadline = false;
  const auto deadline = [&](double seconds) {
    has_deadline = has_deadline || seconds != kNever;
    return with_slack(seconds) * unit;
  };
  const auto summary_of = [&](const auto& stay) {
    const double service = clock.service(stay) * unit;
    const Span window = clock.window(stay);
    return Times::Summary{service, window.from * unit + service, deadline(window.to)};
  };
  Times rule{.depot_time = job.depot_time.value_or(0) * unit};
  for (const Target& target : job.targets) {
    const TargetRules& own = *target.rules;
    if (own.to) {
      rule.deliveries.resize(rule.targets.size());
      rule.deliveries.push_back(summary_of(*own.to));
    }
    Times::Summary& summary = rule.targets.emplace_back(summary_of(own));
    summary.release = clock.trip_window(own).from * unit;
    summary.due = deadline(clock.trip_window(own).to);
    rule.binds_trips = rule.binds_trips || own.release || own.due;
  }
  for (const Agent& agent : job.agents) {
    rule.shifts.push_back({clock.shift(agent).from * unit, deadline(clock.shift(agent).to)});
  }
  // With no deadline, any route can be timed afterwards.
  if (!has_deadline && job.objective != Objective::finish) return nullptr;
  return make_rule(std::move(rule));
}

}  // namespace gridtour::rules
