#include "io/draw/tick_data.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "io/text/pauses.hpp"

namespace gridtour::draw {

std::string plan_tick_data(const Stays& stays) {
  const std::optional<Ticks>& ticks = stays.ticks();
  if (!ticks) return "";
  return fmt::format(R"(,"ticks":{{"origin":{},"seconds":{}}})", ticks->clock(0),
                     ticks->seconds(1));
}

std::string route_tick_data(const Stays& stays, std::size_t agent, const Route& route) {
  const std::optional<Ticks>& ticks = stays.ticks();
  if (!ticks) return "";
  std::vector<std::int64_t> stops;
  stops.reserve(route.stops.size());
  for (const Stop& stop : route.stops) stops.push_back(stop.step);
  std::string pauses;
  std::int64_t paused = 0;
  for (const Pause& pause : pauses_of(stays, route)) {
    pauses += fmt::format("{}[{},{},{},{}]", pauses.empty() ? "" : ",", pause.from, pause.until,
                          pause.from - paused, pause.is_work);
    paused += pause.ticks();
  }
  const std::int64_t ends = std::max<std::int64_t>(0, std::ssize(route.path) - 1);
  return fmt::format(R"(,"ticks":{{"begins":{},"ends":{},"steps":{},"stops":[{}],"pauses":[{}]}})",
                     ticks->at(stays.at_work(agent, route).from), ends, ends - paused,
                     fmt::join(stops, ","), pauses);
}

}  // namespace gridtour::draw
