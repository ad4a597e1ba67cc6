#include "motion/timetable.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "job/times.hpp"

namespace gridtour {
namespace {

/// The latest release in the trip that these stops begin.
double release_of(const Job& job, const JobTimes& times, std::span<const Stop> stops) {
  double release = 0;
  for (const Stop& stop : stops) {
    if (stop.kind == StopKind::depot) break;
    if (stop.kind != StopKind::target) continue;
    release = std::max(release, times.trip_window(*job.targets[stop.target].rules).from);
  }
  return release;
}

void time_route(const Job& job, const JobTimes& times, double sets_out, Route& route) {
  double clock = sets_out;
  double walked = 0;
  const auto stay = [&](const auto& place) {
    clock = std::max(clock, times.window(place).from) + times.service(place);
  };
  for (std::size_t k = 0; k < route.stops.size(); ++k) {
    Stop& stop = route.stops[k];
    stop.seconds = clock += (stop.cost_so_far - walked) / times.speed();
    walked = stop.cost_so_far;
    if (stop.target >= 0) {
      const TargetRules& rules = *job.targets[stop.target].rules;
      stop.kind == StopKind::delivery&& rules.to ? stay(*rules.to) : stay(rules);
    } else if (stop.kind != StopKind::end) {
      if (stop.kind == StopKind::depot) clock += job.depot_time.value_or(0);
      clock = std::max(clock, release_of(job, times, std::span(route.stops).subspan(k + 1)));
    }
    stop.leaves = clock;
  }
  route.seconds = clock + (route.cost - walked) / times.speed() - sets_out;
}

}  // namespace

void time_routes(const Job& job, std::span<Route> routes) {
  if (!is_timed(job)) return;
  const JobTimes times(job);
  for (std::size_t agent = 0; agent < routes.size(); ++agent) {
    time_route(job, times, times.shift(job.agents[agent]).from, routes[agent]);
  }
}

void number_trips(const Job& job, std::span<Route> routes) {
  for (Route& route : routes) {
    int trip = 1;
    std::map<std::string_view, int> totes;
    for (Stop& stop : route.stops) {
      stop.trip = trip;
      if (stop.kind == StopKind::depot) {
        ++trip;
        totes.clear();
      } else if (stop.kind == StopKind::target) {
        const std::optional<std::string>& order = job.targets[stop.target].rules->order;
        const int next = 1 + static_cast<int>(totes.size());
        if (order) stop.tote = totes.try_emplace(*order, next).first->second;
      }
    }
  }
}

}  // namespace gridtour
