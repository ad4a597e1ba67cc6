// A table of tile numbers, as games keep their levels.
#include <utility>

#include "io/maps/parsers.hpp"
#include "io/maps/tile_legend.hpp"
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

}  // namespace

Job parse_tiles(std::string_view text, const ReadOptions& options) {
  if (!describes_tiles(options)) refuse("say which tile numbers are walls, as in `walls=1`");
  TileLegend legend(options);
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
    std::size_t cell = map.ground.size();
    legend.resize(map, cell + tiles.size());
    for (const double tile : tiles) legend.put(tile, cell++, map);
  });
  return legend.finish(std::move(map));
}

}  // namespace gridtour::io
