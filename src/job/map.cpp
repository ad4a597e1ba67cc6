#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>
#include <gridtour/map.hpp>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "job/map_cache.hpp"
#include "job/ranges.hpp"

namespace gridtour {
namespace {

/// Checks the costs, and drops them if all floor is plain.
void settle_costs(MapData& data) {
  bool plain = true;
  for (std::size_t index = 0; index < data.costs.size(); ++index) {
    double& cost = data.costs[index];
    if (data.ground[index] == Ground::wall) cost = 1;
    if (!(cost >= limits::kLeastCellCost && cost <= limits::kCellCost)) {
      throw InputError(fmt::format("the cell {},{} costs {}; a cost is from {:g} to {:g}",
                                   index % data.width, index / data.width, cost,
                                   limits::kLeastCellCost, limits::kCellCost));
    }
    plain = plain && cost == 1;
  }
  if (plain) data.costs = std::vector<double>();
}

/// Clears the arrows under walls, and drops them all if none is left.
void settle_arrows(MapData& data) {
  bool none = true;
  for (std::size_t index = 0; index < data.arrows.size(); ++index) {
    Arrow& arrow = data.arrows[index];
    if (data.ground[index] == Ground::wall) arrow = Arrow::none;
    if (arrow > Arrow::up) {
      throw InputError(fmt::format("the cell {},{} has an arrow of no known kind",
                                   index % data.width, index / data.width));
    }
    none = none && arrow == Arrow::none;
  }
  if (none) data.arrows = std::vector<Arrow>();
}

/// Checks the links, and drops those that lead nowhere.
void settle_links(MapData& data) {
  checked_count(std::ssize(data.links), limits::kLinks, "links");
  std::unordered_map<std::size_t, int> counts;
  for (const CellLink& link : data.links) {
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("the link from cell {},{} to {},{} {}", link.from.x, link.from.y,
                                   link.to.x, link.to.y, cause));
    };
    if (!(link.cost >= 0 && link.cost <= limits::kCellCost)) {
      refuse(
          fmt::format("costs {} cells; a link costs from 0 to {:g}", link.cost, limits::kCellCost));
    }
    for (const auto [x, y] : {link.from, link.to}) {
      if (x < 0 || y < 0 || x >= data.width || y >= data.height) {
        refuse(fmt::format("has the end {},{} outside the map", x, y));
      }
      const std::size_t index = static_cast<std::size_t>(y) * data.width + x;
      if (data.ground[index] == Ground::wall)
        refuse(fmt::format("has the end {},{} on a wall", x, y));
      if (link.from != link.to && ++counts[index] > limits::kLinksAtACell) {
        refuse(fmt::format("is past the limit of {} links at the cell {},{}", limits::kLinksAtACell,
                           x, y));
      }
    }
  }
  std::erase_if(data.links, [](const CellLink& link) { return link.from == link.to; });
}

void require_frame(const Frame& frame) {
  if (!(frame.resolution > 0 && frame.resolution <= limits::kCoordinate)) {
    throw InputError(fmt::format("the resolution {} is not a positive length", frame.resolution));
  }
  if (!(std::hypot(frame.origin.x, frame.origin.y) <= limits::kCoordinate)) {
    throw InputError("the origin is not finite, or lies beyond the limit of 1e12");
  }
}

/// Drops the noise of binary fractions, so that a centre prints as -0.825.
double tidy(double metres, double resolution) {
  return resolution < 1e-3 || std::abs(metres) > 1e6 ? metres : std::round(metres * 1e9) / 1e9;
}

}  // namespace

Map::Map(MapData data) : cache_(std::make_shared<MapCache>()) {
  require_size(data.width, data.height);
  const std::size_t cells = static_cast<std::size_t>(data.width) * data.height;
  if (data.ground.size() != cells || (!data.costs.empty() && data.costs.size() != cells) ||
      (!data.arrows.empty() && data.arrows.size() != cells)) {
    throw InputError(fmt::format("a {} x {} map needs {} cells", data.width, data.height, cells));
  }
  settle_costs(data);
  settle_arrows(data);
  settle_links(data);
  if (data.frame) require_frame(*data.frame);
  std::map<std::string, std::size_t> numbers;
  for (std::size_t bin = 0; bin < data.bins.size(); ++bin) {
    numbers.emplace(folded(data.bins[bin].name), bin);
  }
  bin_numbers_ = std::make_shared<const decltype(numbers)>(std::move(numbers));
  data_ = std::make_shared<const MapData>(std::move(data));
}

Map Map::from_walls(int width, int height, const std::vector<std::uint8_t>& walls) {
  MapData data{.width = width, .height = height};
  data.ground.reserve(walls.size());
  for (const auto wall : walls) data.ground.push_back(wall != 0 ? Ground::wall : Ground::floor);
  return Map(std::move(data));
}

Map Map::from_costs(int width, int height, std::vector<double> costs) {
  MapData data{.width = width, .height = height, .costs = std::move(costs)};
  data.ground.reserve(data.costs.size());
  for (const double cost : data.costs) {
    data.ground.push_back(std::isfinite(cost) || cost < 0 ? Ground::floor : Ground::wall);
  }
  return Map(std::move(data));
}

Map Map::with_walls(const std::vector<Cell>& cells) const {
  MapData data = *data_;
  for (const Cell cell : cells) {
    if (!contains(cell)) {
      throw InputError(fmt::format("the cell {},{} is outside the map", cell.x, cell.y));
    }
    data.ground[index_of(cell)] = Ground::wall;
  }
  const auto is_wall = [&](Cell cell) { return data.ground[index_of(cell)] == Ground::wall; };
  std::erase_if(data.links,
                [&](const CellLink& link) { return is_wall(link.from) || is_wall(link.to); });
  for (Bin& bin : data.bins) {
    std::erase_if(bin.stands, [&](Cell cell) { return contains(cell) && is_wall(cell); });
  }
  return Map(std::move(data));
}

void Map::require_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) throw InputError("the map is empty");
  if (width > limits::kMapSide || height > limits::kMapSide || width * height > limits::kMapCells) {
    throw InputError(fmt::format("a {} x {} map is past the limit of {} cells, and {} a side",
                                 width, height, limits::kMapCells, limits::kMapSide));
  }
}

Point Map::centre_of(Cell cell) const {
  if (!data_->frame) return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
  const auto [origin, side] = *data_->frame;
  return {tidy(origin.x + (cell.x + 0.5) * side, side),
          tidy(origin.y + (height() - cell.y - 0.5) * side, side)};
}

std::optional<Cell> Map::cell_at(Point point) const {
  double column = std::round(point.x);
  double row = std::round(point.y);
  if (data_->frame) {
    // A border that is typed in decimals may divide to just under its whole number.
    constexpr double kSlack = 1e-9;
    const auto [origin, side] = *data_->frame;
    column = std::floor((point.x - origin.x) / side + kSlack);
    row = height() - 1 - std::floor((point.y - origin.y) / side + kSlack);
  }
  if (!(column >= 0 && row >= 0 && column < width() && row < height())) return std::nullopt;
  return Cell{static_cast<int>(column), static_cast<int>(row)};
}

const Bin* Map::find_bin(std::string_view name) const {
  const auto found = bin_numbers_->find(folded(name));
  return found == bin_numbers_->end() ? nullptr : &data_->bins[found->second];
}

}  // namespace gridtour
