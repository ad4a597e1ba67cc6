#include "check/stop_sites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <string>

#include "base/text.hpp"
#include "check/fault.hpp"
#include "check/points.hpp"
#include "job/stops.hpp"

namespace gridtour::checking {
namespace {

std::string misplaced(const Stop& stop, const std::string& where) {
  if (stop.kind == StopKind::target) {
    return fmt::format("target {} cannot be served from {}", stop.target, where);
  }
  if (stop.kind == StopKind::delivery) {
    return fmt::format("target {} cannot be delivered at {}", stop.target, where);
  }
  if (stop.kind == StopKind::depot) return where + " is not a depot";
  return where + " is not the agent's " + (stop.kind == StopKind::start ? "start" : "end") +
         kSameOptions;
}

}  // namespace

std::vector<int> StopSites::of(const Stop& stop, const AgentEnds& agent) const {
  std::vector<int> sites = candidates(stop, agent);
  if (!stop.bin->empty()) {
    std::erase_if(sites, [&](int site) {
      const std::string* bin = places_.sites[site].bin;
      return bin == nullptr || folded(*bin) != folded(*stop.bin);
    });
    if (sites.empty()) throw Fault(misplaced(stop, fmt::format("the bin \"{}\"", *stop.bin)));
  }
  if (job_.matrix && stop.node >= 0) {
    std::erase_if(sites, [&](int site) { return places_.sites[site].given->x != stop.node; });
    if (sites.empty()) throw Fault(misplaced(stop, fmt::format("node {}", stop.node)));
  } else if (job_.matrix && job_.names_nodes) {
    throw Fault("it lacks 'node'");
  }
  if (!stop.at) {
    if (!job_.matrix) throw Fault("it lacks 'at'");
    return sites;
  }
  const int site = site_at(*stop.at, sites);
  if (site == kNone) {
    const std::string as_bin =
        stop.bin->empty() ? "" : fmt::format(" as the bin \"{}\"", *stop.bin);
    throw Fault(misplaced(stop, fmt::format("{},{}{}", stop.at->x, stop.at->y, as_bin)));
  }
  sites.assign(1, site);
  return sites;
}

std::vector<int> StopSites::candidates(const Stop& stop, const AgentEnds& agent) const {
  if (stop.kind == StopKind::start) return {agent.start};
  if (stop.kind == StopKind::end) return {agent.end};
  if (names_a_target(stop)) {
    std::vector<int> sites;
    for (const int site : stop.kind == StopKind::target ? places_.sites_of(stop.target)
                                                        : places_.delivery_sites_of(stop.target)) {
      if (reach_.is_usable[site]) sites.push_back(site);
    }
    return sites;
  }
  if (depots_.sites().empty()) throw Fault("the job has no depot to stop at");
  if (job_.matrix && stop.node >= 0) return depots_.near(Position(stop.node, 0));
  if (!stop.at) return depots_.sites();
  if (!places_.floor) return depots_.near(*stop.at);
  const Cell cell = places_.floor->cell_of({stop.at->x, stop.at->y});
  return depots_.near(Position(cell.x, cell.y));
}

/// Of several points that `at` may be a rounding of, the nearest is meant. kNone if there is none.
int StopSites::site_at(const Position& at, const std::vector<int>& sites) const {
  if (places_.floor) {
    const Cell cell = places_.floor->cell_of({at.x, at.y});
    const auto found =
        std::ranges::find(sites, cell, [&](int site) { return places_.sites[site].cell; });
    return found == sites.end() ? kNone : *found;
  }
  int nearest = kNone;
  double least_gap = std::numeric_limits<double>::infinity();
  for (const int site : sites) {
    const Position& point = *places_.sites[site].given;
    if (!is_rounding_of(at, point)) continue;
    // Unlike a sum of squares, this is zero only for the very point.
    const double gap = point_distance(Metric::manhattan, at, point);
    if (gap >= least_gap) continue;
    least_gap = gap;
    nearest = site;
  }
  return nearest;
}

}  // namespace gridtour::checking
