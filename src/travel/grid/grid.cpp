#include "travel/grid/grid.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "job/map_cache.hpp"

namespace gridtour {
namespace {

std::vector<Cell> steps_of(Moves moves) {
  switch (moves) {
    case Moves::four:
      return {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    case Moves::diagonal_only:
      return {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    case Moves::knight:
      return {{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}};
    default:
      return {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
  }
}

/// The least power of ten that makes every cost whole; 0 if a million does not.
double decimal_scale(const std::vector<double>& costs) {
  double scale = 1;
  for (const double cost : costs) {
    while (std::round(cost * scale) / scale != cost) {
      scale *= 10;
      if (scale > 1e6) return 0;
    }
  }
  return scale;
}

}  // namespace

Grid::Grid(const Map& map, Moves moves, bool cut_corners) : stride_(map.width() + 2 * kBorder) {
  for (const Cell step : steps_of(moves)) {
    deltas_[directions_] = step;
    offsets_[directions_++] = step.y * stride_ + step.x;
  }
  std::vector<std::uint8_t> floor(static_cast<std::size_t>(stride_) * (map.height() + 2 * kBorder));
  const auto is_floor = [](Ground ground) { return ground == Ground::floor; };
  for (int y = 0; y < map.height(); ++y) {
    const Ground* row = &map.data().ground[map.index_of({0, y})];
    std::transform(row, row + map.width(), &floor[spot_of({0, y})], is_floor);
  }
  find_exits(floor, !cut_corners && (moves == Moves::eight || moves == Moves::king));
  regions_ = Regions(floor, exits_, std::span(offsets_).first(directions_), stride_);

  if (moves == Moves::eight) {
    open_ = {moves, kStraightUnit, kDiagonalUnit};
    units_ = {.per_length = kStraightUnit};
  } else {
    open_ = {moves, kWholeUnit, kWholeUnit};
    units_ = {.per_length = kWholeUnit, .exact = true, .whole = true, .granularity = kWholeUnit};
  }
  dearest_step_ = open_.diagonal;
  if (!map.data().costs.empty()) price_terrain(map);
  // Under the other move rules, each step changes a chequerboard's colour.
  properties_.even_loops = moves != Moves::eight && moves != Moves::king && !has_terrain();
  is_open_ = !has_terrain() && moves != Moves::knight && floor_cells() == width() * height();
  const bool keeps_off_corners = (moves == Moves::eight || moves == Moves::king) && !cut_corners;
  turns_only_at_corners_ = !has_terrain() && (moves == Moves::four || keeps_off_corners);
}

std::shared_ptr<const Grid> Grid::of(const Map& map, Moves moves, bool cut_corners) {
  return map.cache().get<Grid>(fmt::format("grid {} {}", static_cast<int>(moves), cut_corners),
                               [&] { return Grid(map, moves, cut_corners); });
}

void Grid::find_exits(const std::vector<std::uint8_t>& floor, bool guards_corners) {
  exits_.resize(floor.size());
  const int first = spot_of({0, 0});
  const int end = spots() - first;
  const std::uint8_t* here = floor.data();
  std::uint8_t* exits = exits_.data();
  for (int direction = 0; direction < directions_; ++direction) {
    const std::uint8_t* landing = here + first + offsets_[direction];
    const std::uint8_t* across = here + first + (guards_corners ? deltas_[direction].x : 0);
    const std::uint8_t* down = here + first + (guards_corners ? deltas_[direction].y * stride_ : 0);
    // A mask, since a shift of bytes is not vectorised.
    const auto bit = static_cast<std::uint8_t>(1U << direction);
    for (int k = 0; k < end - first; ++k) {
      exits[first + k] |= -(here[first + k] & landing[k] & across[k] & down[k]) & bit;
    }
  }
}

// Decimal costs become whole multiples of the plain steps where that fits, so that ties are exact.
// Otherwise each share is rounded down, in units that let a walk cross every cell a few times.
void Grid::price_terrain(const Map& map) {
  constexpr double kRoom = 0x1p53;
  constexpr double kFinestShare = 0x1p28;  // Of the cheapest cell. The rest is room for many trips.
  const std::vector<double>& costs = map.data().costs;
  double total = 0;
  double cheapest = limits::kCellCost;
  for (std::size_t cell = 0; cell < costs.size(); ++cell) {
    if (map.data().ground[cell] != Ground::floor) continue;
    total += costs[cell];
    cheapest = std::min(cheapest, costs[cell]);
  }
  const bool slanted = open_.moves == Moves::eight;
  const double decimals = decimal_scale(costs);
  const bool whole_lengths = decimals == 1 && !slanted;
  double finest = std::min(kRoom / total, kFinestShare / cheapest);
  if (whole_lengths && total <= kRoom) finest = std::max(finest, 1.0);
  Cost straight = slanted ? kStraightUnit : kWholeUnit / 2;
  while (whole_lengths && straight > 1 && static_cast<double>(straight) > finest) straight /= 2;
  const Cost diagonal = slanted ? kDiagonalUnit : straight;
  const bool fits = decimals > 0 && decimals * static_cast<double>(diagonal) <= finest;
  const double half = fits ? decimals * static_cast<double>(straight) : finest;
  units_ = {.per_length = 2 * half, .exact = fits && !slanted, .whole = whole_lengths};
  if (units_.exact) units_.granularity = straight;
  if (!fits) rounding_ = 1 / (cheapest * half);

  halves_.resize(exits_.size());
  open_.straight = open_.diagonal = kUnreachable;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (!map.is_floor({x, y})) continue;
      const double cost = map.cost({x, y});
      auto& shares = halves_[spot_of({x, y})];
      if (fits) {
        const Cost whole = std::llround(cost * decimals);
        shares = {whole * straight, whole * diagonal};
      } else {
        shares = {static_cast<Cost>(cost * half),
                  static_cast<Cost>(cost * half * (slanted ? std::numbers::sqrt2 : 1))};
      }
      open_.straight = std::min(open_.straight, 2 * shares[0]);
      open_.diagonal = std::min(open_.diagonal, 2 * shares[1]);
      dearest_step_ = std::max(dearest_step_, 2 * shares[1]);
    }
  }
  if (open_.straight == 0) {
    throw InputError("the map's costs add up to more than 9e15 times the cheapest: the limit");
  }
}

}  // namespace gridtour
