#include "io/text/pauses.hpp"

#include <algorithm>

namespace gridtour {

std::vector<Pause> pauses_of(const Stays& stays, const Route& route) {
  std::vector<Pause> pauses;
  const std::optional<Ticks>& ticks = stays.ticks();
  if (!ticks) return pauses;
  auto stop = route.stops.begin();
  std::int64_t works_until = 0;
  for (std::int64_t tick = 0; tick + 1 < std::ssize(route.path); ++tick) {
    for (; stop != route.stops.end() && stop->step <= tick; ++stop) {
      works_until = stop->step + ticks->in(stays.work(*stop));
    }
    if (route.path[tick] != route.path[tick + 1]) continue;
    const bool is_work = tick < works_until;
    if (pauses.empty() || pauses.back().until != tick || pauses.back().is_work != is_work) {
      pauses.push_back({tick, tick, is_work});
    }
    ++pauses.back().until;
  }
  return pauses;
}

std::vector<std::int64_t> waits_by_stop(const Stays& stays, const Plan& plan, const Route& route) {
  std::vector<std::int64_t> waits(route.stops.size());
  const std::optional<Ticks>& ticks = stays.ticks();
  if (!ticks || waits.empty()) return waits;
  const auto leaves = [&](const Stop& stop) -> std::int64_t {
    return plan.timed ? ticks->at(stop.leaves) : stop.step;
  };
  std::size_t index = 0;
  for (const Pause& pause : pauses_of(stays, route)) {
    for (std::int64_t tick = pause.from; !pause.is_work && tick < pause.until; ++tick) {
      while (index + 1 < waits.size() && leaves(route.stops[index]) <= tick) ++index;
      ++waits[index];
    }
  }
  return waits;
}

}  // namespace gridtour
