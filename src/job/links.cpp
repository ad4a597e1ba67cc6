#include "job/links.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <variant>

#include "job/bins.hpp"
#include "job/place_advice.hpp"
#include "job/position_form.hpp"

namespace gridtour {
namespace {

/// As for a start, a bin stands for the first floor cell that serves it.
Cell link_end_named(const Job& job, const Map& ground, const std::string& name, int link) {
  const std::optional<NamedBin> named = bin_named(job, name);
  if (const Bin* const bin = named ? named->drawn : nullptr) {
    const auto stand =
        std::ranges::find_if(bin->stands, [&](Cell cell) { return ground.is_floor(cell); });
    if (stand != bin->stands.end()) return *stand;
  }
  refuse_stand(job, name, fmt::format("link {}: its end", link));
}

Cell link_end(const Job& job, const Map& ground, const Place& place, int link) {
  if (const auto* name = std::get_if<std::string>(&place)) {
    const std::optional<NamedBin> bin = bin_named(job, *name);
    if (bin && bin->drawn == nullptr) return link_end(job, ground, bin->positions.front(), link);
    return link_end_named(job, ground, *name, link);
  }
  const auto& at = std::get<Position>(place);
  PositionForm(job).require(at, {"link", link});
  const std::optional<Cell> cell = ground.cell_at({at.x, at.y});
  if (cell && ground.is_floor(*cell)) return *cell;
  throw InputError(fmt::format(
      "link {}: its end {},{} is {}", link, at.x, at.y,
      cell ? std::string(obstacle_at(job, at)) : "outside the map, whose " + extent_of(ground)));
}

}  // namespace

std::vector<CellLink> links_in_cells(const Job& job, const Map& ground) {
  const double most = limits::kCellCost * ground.resolution();
  std::vector<CellLink> links;
  links.reserve(job.links.size());
  for (int index = 0; index < std::ssize(job.links); ++index) {
    const Link& link = job.links[index];
    if (!(link.cost >= 0 && link.cost <= most)) {
      throw InputError(
          fmt::format("link {}: the cost {} is not from 0 to {:g}", index, link.cost, most));
    }
    links.push_back({link_end(job, ground, link.from, index), link_end(job, ground, link.to, index),
                     std::min(link.cost / ground.resolution(), limits::kCellCost), link.both});
  }
  return links;
}

void require_links_on_floor(const Job& job, const MapData& ground) {
  const Map& map = job.map.value();
  for (const CellLink& link : ground.links) {
    for (const Cell end : {link.from, link.to}) {
      if (ground.ground[map.index_of(end)] == Ground::floor) continue;
      const Point from = map.centre_of(link.from);
      const Point to = map.centre_of(link.to);
      const Point at = map.centre_of(end);
      throw InputError(fmt::format("the map's link from {},{} to {},{}: its end {},{} is {}",
                                   from.x, from.y, to.x, to.y, at.x, at.y,
                                   obstacle_at(job, {at.x, at.y})));
    }
  }
}

}  // namespace gridtour
