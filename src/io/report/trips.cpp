#include "io/report/trips.hpp"

#include <algorithm>

#include "io/text/stays.hpp"
#include "job/stops.hpp"

namespace gridtour::io {
namespace {

void add_pick(const Job& job, const Plan& plan, const JobTimes& times, const Stop& stop,
              TripRecord& trip) {
  ++trip.targets;
  const std::string* order = order_at(plan, stop);
  const Target* target = target_at(job, stop);
  if (order == nullptr || target == nullptr || stop.tote < 1) return;
  if (stop.tote > std::ssize(trip.totes)) trip.totes.push_back({*order});
  Tote& tote = trip.totes[std::min<std::size_t>(stop.tote, trip.totes.size()) - 1];
  ++tote.targets;
  tote.load += target->load;
  tote.due = std::min(tote.due, times.trip_window(*target->rules).to);
}

void measure_trip(const Plan& plan, const Stays& stays, TripRecord& trip) {
  const Route& route = plan.routes[trip.agent];
  const Stop& first = route.stops[trip.first];
  const Stop& last = route.stops[trip.last];
  // A loop with no start closes after its last stop.
  const bool unloads = last.kind == StopKind::depot;
  const double walked = unloads ? last.cost_so_far : route.cost;
  trip.cost = walked - first.cost_so_far;
  if (plan.timed) {
    trip.time = {names_a_target(first) ? first.seconds : first.leaves,
                 unloads ? last.seconds : stays.at_work(trip.agent, route).to};
  } else if (plan.speed) {
    trip.time = {first.cost_so_far / *plan.speed, walked / *plan.speed};
  }
}

}  // namespace

std::vector<TripRecord> trip_records(const Job& job, const Plan& plan) {
  const Stays stays(job);
  std::vector<TripRecord> trips;
  for (std::size_t agent = 0; agent < plan.routes.size(); ++agent) {
    const std::vector<Stop>& stops = plan.routes[agent].stops;
    TripRecord trip{.agent = agent};
    bool serves = false;
    for (std::size_t k = 0; k < stops.size(); ++k) {
      const Stop& stop = stops[k];
      if (stop.kind == StopKind::target) add_pick(job, plan, stays.times(), stop, trip);
      serves = serves || names_a_target(stop);
      trip.heaviest = std::max(trip.heaviest, stop.load);
      if (stop.kind != StopKind::depot && k + 1 < stops.size()) continue;
      trip.last = k;
      measure_trip(plan, stays, trip);
      if (serves || trip.cost > 0) trips.push_back(trip);
      ++trip.number;
      trip.first = k;
      trip.targets = 0;
      trip.heaviest = stop.load;
      trip.totes.clear();
      serves = false;
    }
  }
  return trips;
}

std::string order_names(const TripRecord& trip) {
  std::string names;
  for (const Tote& tote : trip.totes) {
    names.append(&tote == trip.totes.data() ? "" : ", ").append(tote.order);
  }
  return names;
}

}  // namespace gridtour::io
