#include "io/maps/tile_legend.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "io/text/input.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

TileRange parse_tile_range(std::string_view text) {
  if (const auto tile = to_number(text); tile && std::isfinite(*tile)) return {*tile, *tile};
  // A dash at the very start is a sign.
  if (const std::size_t dash = text.find('-', 1); dash != std::string_view::npos) {
    const auto first = to_number(trimmed(text.substr(0, dash)));
    const auto last = to_number(trimmed(text.substr(dash + 1)));
    if (first && last && std::isfinite(*first) && std::isfinite(*last)) {
      if (*first > *last) refuse("the range {} runs backwards", in_quotes(text));
      return {*first, *last};
    }
  }
  refuse("{} is not a finite number, or a range such as 2-9", in_quotes(text));
}

std::vector<TileRange> ranges_in(const std::vector<std::string>& lists, std::string_view key) {
  std::vector<TileRange> ranges;
  for (const std::string& list : lists) {
    std::ranges::copy(within(key, [&] { return parse_tile_ranges(list); }),
                      std::back_inserter(ranges));
  }
  return ranges;
}

}  // namespace

std::vector<TileRange> parse_tile_ranges(std::string_view text) {
  std::vector<TileRange> ranges;
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t comma = std::min(text.find(',', at), text.size());
    ranges.push_back(parse_tile_range(trimmed(text.substr(at, comma - at))));
    at = comma + 1;
  }
  return ranges;
}

bool describes_tiles(const ReadOptions& options) {
  return !options.walls.empty() || !options.wall_tiles.empty() || !options.floor_tiles.empty() ||
         !options.tile_costs.empty();
}

/// They are the top four of 32 bits, written signed or unsigned. -1 is no tile.
double unflipped(double tile) {
  if (tile < INT32_MIN || tile > UINT32_MAX || tile != std::floor(tile) || tile == -1) return tile;
  constexpr std::int64_t kNumberBits = 0x0FFF'FFFF;
  return static_cast<double>(static_cast<std::int64_t>(tile) & kNumberBits);
}

TileLegend::TileLegend(const ReadOptions& options)
    : walls_(ranges_in(options.wall_tiles, "`wall_tiles`")),
      floor_(ranges_in(options.floor_tiles, "`floor_tiles`")) {
  for (const double tile : options.walls) walls_.push_back({tile, tile});
  within("`tile_costs`", [&] {
    for (const auto& [list, cost] : options.tile_costs) {
      checked_number(cost, {limits::kLeastCellCost, limits::kCellCost}, "cost");
      for (const TileRange& tiles : parse_tile_ranges(list)) costs_.push_back({tiles, cost});
    }
  });
  std::ranges::stable_sort(costs_, {},
                           [](const Priced& each) { return each.tiles.last - each.tiles.first; });
}

void TileLegend::resize(MapData& map, std::size_t cells) const {
  map.ground.resize(cells, Ground::wall);
  if (!costs_.empty()) map.costs.resize(cells, 1);
}

void TileLegend::look_up(double tile) {
  const auto matches = [tile, plain = unflipped(tile)](const TileRange& range) {
    return range.holds(tile) || range.holds(plain);
  };
  const bool is_wall = std::ranges::any_of(walls_, matches) ||
                       (!floor_.empty() && std::ranges::none_of(floor_, matches));
  const auto priced =
      is_wall ? costs_.end() : std::ranges::find_if(costs_, matches, &Priced::tiles);
  tile_ = tile;
  ground_ = is_wall ? Ground::wall : Ground::floor;
  cost_ = priced == costs_.end() ? 1 : priced->cost;
  priced_any_ = priced_any_ || priced != costs_.end();
}

void TileLegend::put(double tile, std::size_t cell, MapData& map) {
  if (tile_ != tile) look_up(tile);
  map.ground[cell] = ground_;
  if (!costs_.empty()) map.costs[cell] = cost_;
}

Job TileLegend::finish(MapData map) const {
  const auto walls = std::ranges::count(map.ground, Ground::wall);
  const bool has_floor = walls < std::ssize(map.ground);
  if (!priced_any_) map.costs.clear();
  Job job{.map = Map(std::move(map))};
  if (walls == 0 && !walls_.empty()) {
    job.warnings.emplace_back("no tile has a `walls` value, so the map has no walls");
  }
  if (!has_floor && !floor_.empty()) {
    job.warnings.emplace_back("no tile is floor under `floor_tiles`, so the map is all wall");
  }
  if (!priced_any_ && !costs_.empty()) {
    job.warnings.emplace_back("no floor tile has a `tile_costs` value, so all floor costs 1");
  }
  return job;
}

}  // namespace gridtour::io
