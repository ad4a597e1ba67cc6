#include "compile/locator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "base/text.hpp"
#include "job/place_advice.hpp"
#include "job/walkable.hpp"
#include "travel/grid/components.hpp"

namespace gridtour {

Locator::Locator(const Job& job, const Map* map, std::vector<std::string>& warnings)
    : job_(job), map_(map), warnings_(warnings), form_(job), names_bins_(names_bins(job)) {
  if (map != nullptr) grid_ = grid_of(job, *map);
  regions_.reserve(job.targets.size() + job.depots.size() + 2 * job.agents.size() + 2);
  coordinates_.reserve(2 * regions_.capacity());
}

int Locator::stand(const Place& place, std::string_view what) {
  const int site = sites();
  if (const auto* name = std::get_if<std::string>(&place)) {
    const std::optional<NamedBin> bin = bin_named(job_, *name);
    if (bin && bin->drawn != nullptr) add_stands(*bin->drawn);
    if (bin && bin->drawn == nullptr) add(bin->positions.front(), {what}, false);
    if (!bin || sites() == site) refuse_stand(job_, place, what);
    if (bin->positions.size() > 1) {
      warnings_.push_back(
          fmt::format("{} \"{}\" is taken as the first of its positions", what, *name));
    } else if (sites() > site + 1) {
      warnings_.push_back(
          fmt::format("{} \"{}\" is taken as {},{}; give a position for another of its sides", what,
                      *name, coordinates(site)[0], coordinates(site)[1]));
    }
    return site;
  }
  if (add(std::get<Position>(place), {what}, false)) refuse_stand(job_, place, what);
  return site;
}

bool Locator::leads(int from, int to) const {
  if (!is_one_way()) return region(from) == region(to);
  const Components& components = Components::of(*grid_);
  return components.condensation()->leads(components.at(cell(from)), components.at(cell(to)));
}

std::optional<Reason> Locator::serve(const Whereabouts& wanted) {
  const int before = sites();
  bool is_on_map = false;
  bool is_drawn = false;
  const auto add_all = [&](std::span<const Position> positions) {
    for (const Position& position : positions) {
      if (add(position, wanted.label, job_.beside) == Reason::on_a_wall) is_on_map = true;
    }
  };
  add_all(wanted.places.positions);
  for (const NamedBin& bin : wanted.places.bins) {
    if (names_bins_) bins_.resize(sites());
    if (bin.drawn != nullptr) add_stands(*bin.drawn);
    is_drawn = is_drawn || bin.drawn != nullptr;
    add_all(bin.positions);
    if (names_bins_) bins_.resize(sites(), bin.name);
  }
  if (wanted.places.bins.empty() && wanted.places.positions.empty()) return Reason::unknown_name;
  if (wanted.places.unknown) warn_of_unknown_choice(wanted);
  if (sites() > before) return std::nullopt;
  if (is_drawn) return Reason::cut_off;
  return is_on_map ? Reason::on_a_wall : Reason::outside_the_map;
}

void Locator::warn_of_unknown_choice(const Whereabouts& wanted) {
  constexpr int kMostWarnings = 10;
  const std::string_view name = wanted.places.unknown.value_or("");
  if (++unknown_choices_ <= kMostWarnings) {
    warnings_.push_back(fmt::format("{}: \"{}\" is no bin, so only its other places serve; {}",
                                    wanted.label.text(), name, name_hint(job_, name)));
  } else if (unknown_choices_ == kMostWarnings + 1) {
    warnings_.emplace_back("more targets have an unknown name among their bins");
  }
}

std::string Locator::hint(const Whereabouts& wanted, Reason reason) {
  constexpr int kMostHints = 100;  // Each one compares a name with every bin's.
  if (reason == Reason::unknown_name) {
    const std::string_view name = wanted.places.unknown.value_or("");
    if (trimmed(name).empty()) return "its location is empty";
    return ++hints_ > kMostHints ? "" : name_hint(job_, name);
  }
  std::vector<Position> positions(wanted.places.positions.begin(), wanted.places.positions.end());
  for (const NamedBin& bin : wanted.places.bins) {
    positions.insert(positions.end(), bin.positions.begin(), bin.positions.end());
  }
  if (reason == Reason::outside_the_map) {
    return fmt::format("it is at {},{}, and the map's {}", positions[0].x, positions[0].y,
                       extent_of(*map_));
  }
  if (reason != Reason::on_a_wall) return "";
  const auto is_on_map = [&](const Position& at) {
    return map_->cell_at({at.x, at.y}).has_value();
  };
  const std::string_view obstacle = obstacle_at(job_, *std::ranges::find_if(positions, is_on_map));
  if (!is_plain_wall(obstacle))
    return fmt::format("it is {}; {}", obstacle, remedy_for(job_, obstacle));
  return (job_.beside ? "" : "`beside=true` serves it from the side; ") +
         remedy_for(job_, obstacle);
}

void Locator::add_stands(const Bin& bin) {
  for (const Cell cell : bin.stands) add_if_floor(cell);
}

bool Locator::add_if_floor(Cell cell) {
  if (!map_->is_floor(cell)) return false;
  coordinates_.push_back(cell.x);
  coordinates_.push_back(cell.y);
  regions_.push_back(grid_->region(cell));
  return true;
}

std::optional<Reason> Locator::add(const Position& position, const PlaceLabel& subject,
                                   bool beside) {
  form_.require(position, subject);
  if (map_ == nullptr) {
    coordinates_.push_back(position.x);
    coordinates_.push_back(position.y);
    coordinates_.insert(coordinates_.end(), position.more.begin(), position.more.end());
    regions_.push_back(0);
    return std::nullopt;
  }
  const std::optional<Cell> cell = map_->cell_at({position.x, position.y});
  if (!cell) return Reason::outside_the_map;
  if (add_if_floor(*cell)) return std::nullopt;
  const int before = sites();
  if (beside) {
    for (const Cell side : {Cell{0, -1}, Cell{-1, 0}, Cell{1, 0}, Cell{0, 1}}) {
      add_if_floor({cell->x + side.x, cell->y + side.y});
    }
  }
  if (sites() > before || snap(position, subject)) return std::nullopt;
  return Reason::on_a_wall;
}

bool Locator::snap(const Position& position, const PlaceLabel& subject) {
  if (job_.snap == 0) return false;
  const std::optional<Cell> nearest = nearest_floor({position.x, position.y}, nullptr);
  if (!nearest) return false;
  snaps_[sites()] = {{position.x, position.y}, subject.text()};
  return add_if_floor(*nearest);
}

void Locator::snap_into(int site, const std::set<int>& regions) {
  const auto snap = snaps_.find(site);
  if (snap == snaps_.end() || regions.empty() || regions.contains(region(site))) return;
  const std::optional<Cell> nearest = nearest_floor(snap->second.from, &regions);
  if (!nearest) return;
  coordinates_[2 * static_cast<std::size_t>(site)] = nearest->x;
  coordinates_[2 * static_cast<std::size_t>(site) + 1] = nearest->y;
  regions_[site] = grid_->region(*nearest);
}

void Locator::warn_of_snaps() {
  for (const auto& [site, snap] : snaps_) {
    const Point centre = map_->centre_of(cell(site));
    warnings_.push_back(fmt::format("{} at {},{} is on a wall, and was moved to {},{}",
                                    snap.subject, snap.from.x, snap.from.y, centre.x, centre.y));
  }
}

std::optional<Cell> Locator::nearest_floor(Point position, const std::set<int>* regions) const {
  const Cell cell = map_->cell_at(position).value_or(Cell{});
  std::tuple best(job_.snap + kRadiusSlack, 0.0, 0.0);
  std::optional<Cell> nearest;
  const auto consider = [&](Cell other) {
    if (!map_->is_floor(other)) return;
    if (regions != nullptr && !regions->contains(grid_->region(other))) return;
    const Point centre = map_->centre_of(other);
    const double far = std::hypot(centre.x - position.x, centre.y - position.y);
    const std::tuple rank(far, centre.y, centre.x);
    if (rank >= best) return;
    best = rank;
    nearest = other;
  };
  const int rings = std::max(map_->width(), map_->height());
  for (int ring = 1; ring < rings && (ring - 1) * map_->resolution() <= std::get<0>(best); ++ring) {
    for (int x = std::max(0, cell.x - ring); x <= std::min(map_->width(), cell.x + ring); ++x) {
      consider({x, cell.y - ring});
      consider({x, cell.y + ring});
    }
    for (int y = std::max(0, cell.y - ring); y <= std::min(map_->height(), cell.y + ring); ++y) {
      consider({cell.x - ring, y});
      consider({cell.x + ring, y});
    }
  }
  return nearest;
}

}  // namespace gridtour
