#include "motion/stop_names.hpp"

#include <map>
#include <string>
#include <utility>

namespace gridtour {
namespace {

/// Empty for a position.
std::string name_of_place(const Place& place) {
  const auto* name = std::get_if<std::string>(&place);
  return name == nullptr ? "" : *name;
}

std::string name_of_start(const Job& job, const Agent& agent) {
  if (const auto& start = agent.start ? agent.start : job.start) return name_of_place(*start);
  return job.depots.empty() ? "" : name_of_place(job.depots.front());
}

/// By the x and y of the cell that each is used from.
std::map<std::pair<double, double>, std::string> depot_names(const Job& job, const Map& map) {
  std::map<std::pair<double, double>, std::string> names;
  for (const Place& depot : job.depots) {
    const std::string name = name_of_place(depot);
    if (const Bin* bin = map.find_bin(name); bin != nullptr && !bin->stands.empty()) {
      const Point at = map.centre_of(bin->stands.front());
      names.try_emplace({at.x, at.y}, name);
    }
  }
  return names;
}

}  // namespace

void name_stops(const Job& job, std::span<Route> routes) {
  if (!job.map || job.map->data().bins.empty()) return;
  auto depots = depot_names(job, *job.map);
  for (std::size_t number = 0; number < routes.size(); ++number) {
    const Agent& agent = job.agents[number];
    const End& end = agent.end ? *agent.end : job.end;
    const std::string start = name_of_start(job, agent);
    for (Stop& stop : routes[number].stops) {
      if (stop.kind == StopKind::start) {
        stop.name = start;
      } else if (stop.kind == StopKind::end) {
        stop.name = end.kind == End::Kind::start ? start : name_of_place(end.place);
      } else if (stop.kind == StopKind::depot && stop.at) {
        stop.name = depots[{stop.at->x, stop.at->y}];
      }
    }
  }
}

}  // namespace gridtour
