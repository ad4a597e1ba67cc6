#include "check/tick_replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "check/fault.hpp"
#include "job/stops.hpp"

namespace gridtour::checking {
namespace {

/// What a stop asks of an agent, in seconds.
struct StopTerms {
  double earliest = 0;
  double work = 0;
};

StopTerms terms_of_stop(const Job& job, const JobTimes& times, const Stop& stop) {
  const auto of = [&](const auto& stay) {
    return StopTerms{times.window(stay).from, times.service(stay)};
  };
  if (stop.kind == StopKind::target) return of(*job.targets[stop.target].rules);
  if (stop.kind == StopKind::delivery) return of(job.targets[stop.target].rules->to.value());
  return {.work = stop.kind == StopKind::depot ? job.depot_time.value_or(0) : 0};
}

}  // namespace

TickReplay::TickReplay(const Case& given, const Reach& reach, const RuleChecks& rules)
    : job_(given.job),
      places_(given.places),
      floor_(given.places.floor.value()),
      rules_(rules),
      stop_sites_(given.job, given.places, reach),
      times_(given.job),
      is_timed_(is_timed(given.job)),
      unit_(given.job.cell_size.value_or(1) * floor_.map().resolution()) {
  for (const Agent& agent : job_.agents) origin_ = std::min(origin_, times_.shift(agent).from);
}

double TickReplay::ticks_in(double seconds) const {
  return std::max(0.0, std::ceil(seconds / (unit_ / times_.speed()) - kLeastSlack));
}

Moment TickReplay::moment_of(double tick) const {
  constexpr double kClockSlack = 1e-13;
  const double elapsed = tick * (unit_ / times_.speed());
  return {origin_ + elapsed, kRoundingSlack * elapsed + kLeastSlack + kClockSlack * origin_};
}

/// Of the trip that begins at this stop. The later stops are not verified yet.
double TickReplay::release_after(const Route& route, std::size_t index) const {
  double release = 0;
  for (++index; index < route.stops.size() && route.stops[index].kind != StopKind::depot; ++index) {
    if (const Target* target = target_at(job_, route.stops[index]))
      release = std::max(release, times_.trip_window(*target->rules).from);
  }
  return release;
}

void TickReplay::require_steps(const Route& route) const {
  if (route.path.empty()) throw Fault("it has no path, which `avoid` needs");
  Cell here = floor_.cell_of(route.path.front());
  if (!floor_.map().is_floor(here)) throw Fault("the path begins on a wall");
  for (std::size_t tick = 1; tick < route.path.size(); ++tick) {
    const Point from = route.path[tick - 1];
    const Point to = route.path[tick];
    const Cell next = floor_.cell_of(to);
    if (next != here && !floor_.rules.step(here, next)) {
      throw Fault(fmt::format("step {} of the path, from {},{} to {},{}, {}", tick, from.x, from.y,
                              to.x, to.y,
                              !floor_.map().is_floor(next)                ? "meets a wall"
                              : floor_.rules.is_against_arrow(here, next) ? "goes against an arrow"
                                                                          : "is not one move"));
    }
    here = next;
  }
}

/// The agent is on the cell from the stop's step to the tick `until`, or to the path's end.
void TickReplay::require_stay(const Route& route, std::size_t index, Cell cell,
                              double until) const {
  const std::int64_t step = route.stops[index].step;
  const auto last = static_cast<std::int64_t>(std::min<double>(until, route.path.size() - 1));
  for (std::int64_t tick = step; tick <= last; ++tick) {
    const Point point = route.path[tick];
    if (floor_.cell_of(point) == cell) continue;
    throw Fault(
        tick == step
            ? fmt::format("at its step {} the path is elsewhere, at {},{}", step, point.x, point.y)
            : fmt::format("the agent leaves at tick {}, but must stay until {}", tick - 1, until));
  }
}

void TickReplay::visit(int agent, const Route& route, std::size_t index, Progress& progress) {
  const Stop& stop = route.stops[index];
  for (const auto& rule : rules_) rule->head_for(stop);
  const Cell cell = places_.sites[stop_sites_.of(stop, places_.agents[agent]).front()].cell;
  const auto tick = static_cast<double>(stop.step);
  const auto last = static_cast<double>(route.path.size() - 1);
  if (tick < 0) throw Fault("it lacks 'step', though the route has a path");
  if (tick > last) throw Fault(fmt::format("the path has no step {}", stop.step));
  if (index == 0 && tick != 0) throw Fault("the path does not begin at this first stop");
  if (stop.kind == StopKind::end && tick != last) throw Fault("the path goes on after its end");
  if (tick < progress.free_at) {
    throw Fault(fmt::format("its step {} is before the last stop is over, at tick {}", stop.step,
                            progress.free_at));
  }

  const StopTerms terms = terms_of_stop(job_, times_, stop);
  if (const double opens = first_tick_from(terms.earliest); tick < opens) {
    throw Fault(fmt::format("it is served at tick {}, but its 'earliest' is tick {}", tick, opens));
  }
  const double work = ticks_in(terms.work);
  if (tick + work > last) throw Fault("the path ends before the service or depot time is over");
  progress.free_at = tick + work;
  if (stop.kind == StopKind::start)
    progress.free_at = first_tick_from(times_.shift(job_.agents[agent]).from);
  if (stop.kind == StopKind::start || stop.kind == StopKind::depot)
    progress.free_at = std::max(progress.free_at, first_tick_from(release_after(route, index)));
  require_stay(route, index, cell, progress.free_at);

  const double cost = (tick - progress.served) * unit_;
  if (!agrees(stop.cost_so_far, cost)) {
    throw Fault(
        fmt::format("cost_so_far is {}, but it costs {} to get here", stop.cost_so_far, cost));
  }
  progress.served += work;
  for (const auto& rule : rules_) rule->arrive_at(stop, cost);
  if (!is_timed_) return;
  for (const auto& rule : rules_) rule->stay_at(stop, moment_of(tick), moment_of(progress.free_at));
}

Outcome TickReplay::outcome_of(int agent, const Route& route) {
  for (const auto& rule : rules_) rule->begin_route(agent, route);
  require_steps(route);
  Progress progress;
  for (std::size_t index = 0; index < route.stops.size(); ++index) {
    try {
      visit(agent, route, index, progress);
    } catch (const Fault& fault) {
      throw Fault(fmt::format("stop {}: {}", index, fault.what()));
    }
  }
  const auto last = static_cast<double>(route.path.size() - 1);
  if (last < progress.free_at) throw Fault("the path ends before the agent's shift begins");
  const double cost = (last - progress.served) * unit_;
  for (const auto& rule : rules_) rule->end_route(cost);
  if (!agrees(route.cost, cost)) {
    throw Fault(fmt::format("its cost is given as {}, but it costs {}", route.cost, cost));
  }
  if (!is_timed_) return {cost};
  for (const auto& rule : rules_) rule->finish(moment_of(last));
  return {cost, moment_of(last)};
}

}  // namespace gridtour::checking
