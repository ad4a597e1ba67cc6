// A table of tile numbers, as games keep their levels.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "io/maps/parsers.hpp"
#include "io/tables/table.hpp"
#include "io/text/numbers.hpp"

namespace gridtour::io {
namespace {

/// A row with no other separator is split at its spaces.
std::vector<double> tiles_in(std::span<const std::string> cells) {
  std::vector<double> tiles;
  if (cells.size() > 1) {
    for (const std::string& cell : cells) tiles.push_back(parse_number(cell, "a tile"));
    return tiles;
  }
  for (Scanner words(cells[0]); !words.at_line_end();) {
    tiles.push_back(parse_number(words.word(), "a tile"));
  }
  // One column of such tiles is no level, so these are digits that have run together.
  constexpr std::size_t kRunTogether = 3;
  if (cells[0].size() >= kRunTogether &&
      cells[0].find_first_not_of("0123456789") == std::string::npos) {
    refuse("the row is the one number {}; put commas or spaces between the tiles",
           in_quotes(cells[0]));
  }
  return tiles;
}

/// Tiled keeps a tile's flips and turns in the top four of 32 bits, written signed or unsigned.
double unflipped(double tile) {
  if (tile < INT32_MIN || tile > UINT32_MAX || tile != std::floor(tile)) return tile;
  constexpr std::int64_t kNumberBits = 0x0FFF'FFFF;
  return static_cast<double>(static_cast<std::int64_t>(tile) & kNumberBits);
}

}  // namespace

Job parse_tiles(std::string_view text, const std::vector<double>& walls) {
  if (walls.empty()) refuse("say which tile numbers are walls, as in `walls=1`");
  MapData map;
  for_each_grid_row(text, [&](std::span<const std::string> cells) {
    // Level editors end each row with a comma.
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    if (cells.empty()) return;
    const std::vector<double> tiles = tiles_in(cells);
    if (map.height > 0 && std::ssize(tiles) != map.width) {
      refuse("the row has {} tiles, but the first row has {}", tiles.size(), map.width);
    }
    Map::require_size(std::ssize(tiles), ++map.height);
    map.width = static_cast<int>(tiles.size());
    for (const double tile : tiles) {
      const bool wall =
          std::ranges::count(walls, tile) + std::ranges::count(walls, unflipped(tile)) > 0;
      map.ground.push_back(wall ? Ground::wall : Ground::floor);
    }
  });
  Job job{.map = Map(std::move(map))};
  if (std::ranges::count(job.map->data().ground, Ground::wall) == 0) {
    job.warnings.emplace_back("no tile has a `walls` value, so the map has no walls");
  }
  return job;
}

}  // namespace gridtour::io
