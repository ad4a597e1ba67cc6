#include "check/places.hpp"

#include <span>
#include <stdexcept>
#include <string>
#include <variant>

namespace gridtour::checking {
namespace {

bool add_on_floor(Places& places, Site site) {
  if (!places.floor->map().is_floor(site.cell)) return false;
  site.region = places.floor->regions.of(site.cell);
  places.sites.push_back(site);
  return true;
}

/// False if the map has no such name.
bool add_sides_of_bin(Places& places, const std::string& name) {
  const Bin* bin = places.floor ? places.floor->map().find_bin(name) : nullptr;
  if (bin == nullptr) return false;
  for (const Cell cell : bin->stands) add_on_floor(places, {.cell = cell});
  return true;
}

/// False if it is outside the map.
bool add_sites_at(Places& places, const Position& position, bool beside) {
  if (!places.floor) {
    places.sites.push_back({.given = &position});
    return true;
  }
  const std::optional<Cell> cell = places.floor->map().cell_at({position.x, position.y});
  if (!cell) return false;
  if (add_on_floor(places, {&position, *cell})) return true;
  const std::size_t before = places.sites.size();
  if (beside) {
    for (const Cell side : {Cell{0, -1}, Cell{-1, 0}, Cell{1, 0}, Cell{0, 1}}) {
      add_on_floor(places, {&position, {cell->x + side.x, cell->y + side.y}});
    }
  }
  if (places.sites.size() == before && places.floor->snap > 0) {
    if (const std::optional<Cell> nearest = places.floor->nearest(position)) {
      add_on_floor(places, {.given = &position, .cell = *nearest, .snapped = true});
    }
  }
  return true;
}

/// The one site of a start, an end or a depot: of a bin, its first side.
int add_stand(Places& places, const Place& place) {
  const std::size_t site = places.sites.size();
  if (const auto* name = std::get_if<std::string>(&place)) {
    add_sides_of_bin(places, *name);
  } else {
    add_sites_at(places, std::get<Position>(place), false);
  }
  if (places.sites.size() == site) {
    throw std::logic_error("check finds no floor for a start, end or depot that solve accepts");
  }
  places.sites.resize(site + 1);
  return static_cast<int>(site);
}

void add_agents(Places& places, const Job& job) {
  const auto add_end = [&](const End& end) {
    return end.kind == End::Kind::place ? add_stand(places, end.place) : kNone;
  };
  int shared_start = places.depots.empty() ? kNone : places.depots.front();
  if (job.start) shared_start = add_stand(places, *job.start);
  const int shared_end = add_end(job.end);
  for (const Agent& agent : job.agents) {
    const int start = agent.start ? add_stand(places, *agent.start) : shared_start;
    if ((agent.end ? *agent.end : job.end).kind == End::Kind::start) {
      places.agents.push_back({.start = start, .end = start, .loops = start == kNone});
    } else {
      places.agents.push_back(
          {.start = start, .end = agent.end ? add_end(*agent.end) : shared_end});
    }
  }
}

/// Returns why the target is unserved, if no agent gets to it.
Reason add_target_sites(Places& places, const Target& target, bool beside) {
  if (!target.location.empty()) {
    return add_sides_of_bin(places, target.location) ? Reason::cut_off : Reason::unknown_name;
  }
  const std::size_t before = places.sites.size();
  bool is_on_map = false;
  for (const Position& position :
       target.any_of.empty() ? std::span(&target.at, 1) : std::span(target.any_of)) {
    if (add_sites_at(places, position, beside)) is_on_map = true;
  }
  if (places.sites.size() > before) return Reason::cut_off;
  return is_on_map ? Reason::on_a_wall : Reason::outside_the_map;
}

}  // namespace

Places find_places(const Job& job) {
  Places places;
  if (job.map) places.floor.emplace(job);
  for (const Place& depot : job.depots) places.depots.push_back(add_stand(places, depot));
  add_agents(places, job);
  places.first_sites.push_back(static_cast<int>(places.sites.size()));
  for (const Target& target : job.targets) {
    places.reasons.push_back(add_target_sites(places, target, job.beside));
    places.first_sites.push_back(static_cast<int>(places.sites.size()));
  }
  return places;
}

}  // namespace gridtour::checking
