#include "compile/locator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "base/text.hpp"
#include "job/walkable.hpp"

namespace gridtour {
namespace {

constexpr std::string_view kOnAWall = "on a wall";
constexpr std::string_view kInClearance = "within the clearance of a wall";
constexpr std::string_view kInUnknown = "in unknown space, which counts as a wall";

}  // namespace

std::string Locator::Subject::text() const {
  return number == kNone ? std::string(what) : fmt::format("{} {}", what, number);
}

Locator::Locator(const Job& job, const Map* map, std::vector<std::string>& warnings)
    : job_(job), map_(map), warnings_(warnings) {
  if (map != nullptr) grid_ = grid_of(job, *map);
  if (map != nullptr || job.matrix) dimensions_ = 2;
  regions_.reserve(job.targets.size() + job.depots.size() + 2 * job.agents.size() + 2);
  coordinates_.reserve(2 * regions_.capacity());
}

int Locator::stand(const Place& place, std::string_view what) {
  const int site = sites();
  if (const auto* name = std::get_if<std::string>(&place)) {
    const std::optional<Reason> fault = add_bin(*name);
    if (fault == Reason::unknown_name) {
      throw InputError(fmt::format("{} \"{}\" is neither a position x,y nor a name on the map; {}",
                                   what, *name, name_hint(*name)));
    }
    if (fault) throw InputError(fmt::format("{} \"{}\" has walls on every side", what, *name));
    if (sites() > site + 1) {
      warnings_.push_back(
          fmt::format("{} \"{}\" is taken as {},{}; give a position for another of its sides", what,
                      *name, coordinates(site)[0], coordinates(site)[1]));
    }
    return site;
  }
  const auto& position = std::get<Position>(place);
  const std::optional<Reason> fault = add(position, {what}, false);
  if (!fault) return site;
  const std::string where = fmt::format("{} {},{}", what, position.x, position.y);
  if (fault == Reason::outside_the_map) {
    throw InputError(fmt::format("{} is outside the map, whose {}", where, extent()));
  }
  const std::string_view obstacle = obstacle_at(position);
  throw InputError(fmt::format("{} is {}; {}", where, obstacle, remedy_for(obstacle)));
}

std::optional<Reason> Locator::serve(int target) {
  const Target& wanted = job_.targets[target];
  if (!wanted.location.empty()) return add_bin(wanted.location);
  const Subject subject{"target", target};
  if (wanted.any_of.empty()) return add(wanted.at, subject, job_.beside);
  const int before = sites();
  Reason reason = Reason::outside_the_map;
  for (const Position& position : wanted.any_of) {
    if (add(position, subject, job_.beside) == Reason::on_a_wall) reason = Reason::on_a_wall;
  }
  return sites() > before ? std::nullopt : std::optional(reason);
}

std::string Locator::hint(int target, Reason reason) {
  constexpr int kMostHints = 100;  // Each one compares a name with every bin's.
  const Target& wanted = job_.targets[target];
  if (reason == Reason::unknown_name) {
    if (trimmed(wanted.location).empty()) return "its location is empty";
    return ++hints_ > kMostHints ? "" : name_hint(wanted.location);
  }
  const auto positions =
      wanted.any_of.empty() ? std::span(&wanted.at, 1) : std::span(wanted.any_of);
  if (reason == Reason::outside_the_map) {
    return fmt::format("it is at {},{}, and the map's {}", positions[0].x, positions[0].y,
                       extent());
  }
  if (reason != Reason::on_a_wall) return "";
  const auto is_on_map = [&](const Position& at) {
    return map_->cell_at({at.x, at.y}).has_value();
  };
  const std::string_view obstacle = obstacle_at(*std::ranges::find_if(positions, is_on_map));
  if (obstacle != kOnAWall) return fmt::format("it is {}; {}", obstacle, remedy_for(obstacle));
  return (job_.beside ? "" : "`beside=true` serves it from the side; ") + remedy_for(obstacle);
}

std::string Locator::extent() const {
  const Point a = map_->centre_of({0, 0});
  const Point b = map_->centre_of({map_->width() - 1, map_->height() - 1});
  return fmt::format("cells run from {},{} to {},{}", a.x, std::min(a.y, b.y), b.x,
                     std::max(a.y, b.y));
}

std::string_view Locator::obstacle_at(const Position& position) const {
  const Cell cell = map_->cell_at({position.x, position.y}).value_or(Cell{});
  const Ground ground = job_.map->data().ground[map_->index_of(cell)];
  if (ground == Ground::wall) return kOnAWall;
  return ground == Ground::unknown && job_.unknown == Unknown::wall ? kInUnknown : kInClearance;
}

std::string Locator::remedy_for(std::string_view obstacle) const {
  return fmt::format(
      "{}{}", obstacle == kInUnknown ? "`unknown=floor` opens it; " : "",
      job_.snap > 0 ? "a larger `snap` moves it to floor" : "`snap=R` moves it to floor within R");
}

std::string Locator::name_hint(std::string_view name) const {
  if (map_ == nullptr || map_->data().bins.empty()) return "names need a layout with named cells";
  std::vector<std::string_view> names;
  for (const Bin& bin : map_->data().bins) names.emplace_back(bin.name);
  const std::string_view nearest = nearest_name(name, names);
  if (nearest.empty()) return "no name on the map is like it";
  return fmt::format("the nearest known name is \"{}\"", nearest);
}

std::optional<Reason> Locator::add_bin(std::string_view name) {
  const Bin* bin = map_ == nullptr ? nullptr : map_->find_bin(name);
  if (bin == nullptr) return Reason::unknown_name;
  const int before = sites();
  for (const Cell cell : bin->stands) add_if_floor(cell);
  return sites() > before ? std::nullopt : std::optional(Reason::cut_off);
}

bool Locator::add_if_floor(Cell cell) {
  if (!map_->is_floor(cell)) return false;
  coordinates_.push_back(cell.x);
  coordinates_.push_back(cell.y);
  regions_.push_back(grid_->region(cell));
  return true;
}

void Locator::require_form(const Position& position, const Subject& subject) {
  const auto in_range = [](double value) { return std::abs(value) <= limits::kCoordinate; };
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{} at {},{}{}{} {}", subject.text(), position.x, position.y,
                                 position.more.empty() ? "" : ",",
                                 fmt::join(position.more.begin(), position.more.end(), ","),
                                 cause));
  };
  if (!in_range(position.x) || !in_range(position.y) ||
      !std::ranges::all_of(position.more, in_range)) {
    refuse("has a coordinate that is not finite, or is past the limit of 1e12");
  }
  if (position.more.size() + 2 > limits::kDimensions) {
    refuse(fmt::format("has more coordinates than the limit of {}", limits::kDimensions));
  }
  const int dimensions = static_cast<int>(position.more.size()) + 2;
  if (dimensions_ == 0) dimensions_ = dimensions;
  if (dimensions != dimensions_) {
    refuse(fmt::format("has {} coordinates, where this job's have {}", dimensions, dimensions_));
  }
  const auto is_whole = [](double x) { return x == static_cast<double>(static_cast<Cost>(x)); };
  if (map_ != nullptr && !map_->data().frame && !(is_whole(position.x) && is_whole(position.y))) {
    refuse("is no cell: a column and a row are whole numbers");
  }
  if (job_.matrix && !(is_whole(position.x) && position.x >= 0 && position.x < job_.matrix->size &&
                       position.y == 0)) {
    refuse(fmt::format("is no node of the matrix, which has 0,0 to {},0", job_.matrix->size - 1));
  }
}

std::optional<Reason> Locator::add(const Position& position, const Subject& subject, bool beside) {
  require_form(position, subject);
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

bool Locator::snap(const Position& position, const Subject& subject) {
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
