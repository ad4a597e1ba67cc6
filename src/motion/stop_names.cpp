#include "motion/stop_names.hpp"

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "job/bins.hpp"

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

/// Where a stop at this bin is, if it is not snapped.
std::optional<Position> stand_of(const Job& job, const NamedBin& bin) {
  if (!job.map) return bin.positions.front();
  std::optional<Cell> cell;
  if (bin.drawn == nullptr) {
    cell = job.map->cell_at({bin.positions.front().x, bin.positions.front().y});
  } else if (!bin.drawn->stands.empty()) {
    cell = bin.drawn->stands.front();
  }
  if (!cell) return std::nullopt;
  const Point centre = job.map->centre_of(*cell);
  return Position(centre.x, centre.y);
}

/// By the x and y that each is used from.
std::map<std::pair<double, double>, std::string> depot_names(const Job& job) {
  std::map<std::pair<double, double>, std::string> names;
  for (const Place& depot : job.depots) {
    const std::string name = name_of_place(depot);
    const std::optional<NamedBin> bin = bin_named(job, name);
    if (const auto at = bin ? stand_of(job, *bin) : std::nullopt) {
      names.try_emplace({at->x, at->y}, name);
    }
  }
  return names;
}

}  // namespace

void name_stops(const Job& job, std::span<Route> routes) {
  if (!has_bins(job)) return;
  auto depots = depot_names(job);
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
