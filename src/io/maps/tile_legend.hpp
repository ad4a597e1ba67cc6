// What a level's tile numbers mean: wall, or floor of some cost.
#pragma once

#include <gridtour/read.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace gridtour::io {

/// Both ends are included.
struct TileRange {
  double first = 0;
  double last = 0;
  [[nodiscard]] bool holds(double tile) const { return first <= tile && tile <= last; }
};

/// From a list such as "-1,2-9,12".
std::vector<TileRange> parse_tile_ranges(std::string_view text);

/// Whether the options name any walls, floor or costs.
bool describes_tiles(const ReadOptions& options);

/// The tile without the bits in which Tiled keeps its flips and turns.
double unflipped(double tile);

class TileLegend {
 public:
  explicit TileLegend(const ReadOptions& options);

  /// Gives the map this many cells; new ones are walls.
  void resize(MapData& map, std::size_t cells) const;
  void put(double tile, std::size_t cell, MapData& map);
  /// A job on the map, with warnings of options that had no effect.
  [[nodiscard]] Job finish(MapData map) const;

 private:
  struct Priced {
    TileRange tiles;
    double cost = 1;
  };

  void look_up(double tile);

  std::vector<TileRange> walls_;
  std::vector<TileRange> floor_;
  std::vector<Priced> costs_;  // The narrowest first.
  bool priced_any_ = false;
  // Tiles come in runs, so the last one's meaning is kept.
  std::optional<double> tile_;
  Ground ground_ = Ground::floor;
  double cost_ = 1;
};

}  // namespace gridtour::io
