#include "io/tiled/level.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/maps/tile_legend.hpp"
#include "io/tiled/objects.hpp"
#include "job/ranges.hpp"

namespace gridtour::io::tiled {
namespace {

/// The part of the level that becomes the map, in Tiled's own columns and rows.
struct Extent {
  Cell first{};
  Cell past{};

  [[nodiscard]] int width() const { return past.x - first.x; }
  [[nodiscard]] int height() const { return past.y - first.y; }
};

void require_orthogonal(const Element& root) {
  const std::string_view orientation = root.text("orientation");
  if (orientation.empty() || (!root.node.empty() && std::string_view(root.node.name()) != "map")) {
    refuse("this is not a Tiled level: it has no map with an orientation");
  }
  if (orientation != "orthogonal") {
    refuse("the level is {}, and only orthogonal levels are read", printable(orientation));
  }
}

const Layer& chosen_layer(std::span<const Layer> layers, const std::optional<std::string>& name) {
  if (layers.empty()) refuse("the level has no tile layer");
  std::vector<std::string> paths;
  for (const Layer& layer : layers) paths.push_back(layer.path());
  if (!name) {
    if (layers.size() == 1) return layers[0];
    refuse("the level has several tile layers; choose one with `layer`: {}", listing(paths));
  }
  const bool is_path = std::ranges::count(paths, *name) > 0;
  const Layer* chosen = nullptr;
  for (std::size_t k = 0; k < layers.size(); ++k) {
    if ((is_path ? paths[k] : layers[k].names.back()) != *name) continue;
    if (chosen != nullptr) {
      refuse("`layer`: several tile layers are named {}; rename one, or give its groups too: {}",
             in_quotes(*name), listing(paths));
    }
    chosen = &layers[k];
  }
  if (chosen == nullptr) {
    refuse("`layer`: no tile layer is named {}; there are {}", in_quotes(*name), listing(paths));
  }
  return *chosen;
}

/// An infinite level's covers every layer, since one of walls may end before the floor does. It
/// also covers 0,0, so that positions are Tiled's own wherever they can be.
Extent extent_of(const Element& root, std::span<const Layer> layers) {
  Extent extent;
  if (!root.flag("infinite")) {
    extent.past = {static_cast<int>(root.whole("width", 1, limits::kMapSide)),
                   static_cast<int>(root.whole("height", 1, limits::kMapSide))};
    return extent;
  }
  for (const Layer& layer : layers) {
    for (const Chunk& chunk : layer.chunks) {
      extent.first.x = std::min(extent.first.x, chunk.corner.x);
      extent.first.y = std::min(extent.first.y, chunk.corner.y);
      extent.past.x = std::max(extent.past.x, chunk.corner.x + chunk.width);
      extent.past.y = std::max(extent.past.y, chunk.corner.y + chunk.height);
    }
  }
  return extent;
}

/// Chunks may overlap, so the map's size does not bound what they unpack to.
void require_chunks_fit(const Layer& layer, const Extent& extent) {
  std::int64_t area = 0;
  for (const Chunk& chunk : layer.chunks) {
    if (chunk.corner.x < extent.first.x || chunk.corner.x + chunk.width > extent.past.x ||
        chunk.corner.y < extent.first.y || chunk.corner.y + chunk.height > extent.past.y) {
      refuse("the layer {} reaches beyond the level", in_quotes(layer.path()));
    }
    area =
        checked_count(area + std::int64_t{chunk.width} * chunk.height, limits::kMapCells, "tiles");
  }
}

Job job_on_layer(const Layer& layer, const Extent& extent, TileLegend legend) {
  Map::require_size(extent.width(), extent.height());
  require_chunks_fit(layer, extent);
  // Decoded first, so that a small file with a false size takes no memory for the map.
  std::vector<std::vector<std::uint32_t>> decoded_chunks;
  decoded_chunks.reserve(layer.chunks.size());
  for (const Chunk& chunk : layer.chunks) decoded_chunks.push_back(tiles_of(layer, chunk));

  MapData map{.width = extent.width(), .height = extent.height()};
  const std::size_t cells = static_cast<std::size_t>(map.width) * map.height;
  legend.resize(map, cells);
  if (decoded_chunks.size() != 1 || decoded_chunks[0].size() != cells) {
    for (std::size_t cell = 0; cell < cells; ++cell) legend.put(0, cell, map);
  }
  for (std::size_t k = 0; k < layer.chunks.size(); ++k) {
    const Chunk& chunk = layer.chunks[k];
    auto tile = decoded_chunks[k].begin();
    for (int y = 0; y < chunk.height; ++y) {
      const auto row = static_cast<std::size_t>(chunk.corner.y - extent.first.y) + y;
      const std::size_t first = row * map.width + (chunk.corner.x - extent.first.x);
      for (int x = 0; x < chunk.width; ++x) legend.put(*tile++, first + x, map);
    }
  }
  return legend.finish(std::move(map));
}

/// The grid lies where the chosen layer is drawn.
Target target_at_spot(Spot spot, const Layer& layer, Point tile_size, const Extent& extent) {
  // A turned object's centre may miss a cell's border by rounding.
  constexpr double kSlack = 1e-9;
  const double x = std::floor((spot.centre.x - layer.offset.x) / tile_size.x + kSlack);
  const double y = std::floor((spot.centre.y - layer.offset.y) / tile_size.y + kSlack);
  return {.at = {checked_coordinate(x - extent.first.x), checked_coordinate(y - extent.first.y)},
          .name = std::move(spot.name)};
}

}  // namespace
}  // namespace gridtour::io::tiled

namespace gridtour::io {

Job parse_tiled(std::string_view text, const ReadOptions& options,
                const std::optional<std::filesystem::path>& folder) {
  tiled::Document level(text);
  const tiled::Element root = level.root();
  tiled::require_orthogonal(root);
  const tiled::Layers layers = tiled::layers_of(level);
  const tiled::Layer& layer = tiled::chosen_layer(layers.of_tiles, options.layer);
  if (!describes_tiles(options)) {
    refuse(
        "say which tile numbers are walls, as in `walls=1`, or which are floor; on a layer of "
        "nothing but walls, that is `floor_tiles=0`");
  }
  const tiled::Extent extent = tiled::extent_of(root, layers.of_tiles);
  Job job = tiled::job_on_layer(layer, extent, TileLegend(options));
  if (extent.first != Cell{}) {
    job.warnings.push_back(fmt::format(
        "the level reaches into negative tiles, so the position 0,0 is Tiled's tile {},{}",
        extent.first.x, extent.first.y));
  }
  if (!options.objects) return job;

  const Point tile_size{static_cast<double>(root.whole("tilewidth", 1, limits::kMapSide)),
                        static_cast<double>(root.whole("tileheight", 1, limits::kMapSide))};
  tiled::LinkedFiles files(job);
  for (tiled::Spot& spot :
       tiled::find_objects({root, folder}, layers.of_objects, *options.objects, files)) {
    job.targets.push_back(tiled::target_at_spot(std::move(spot), layer, tile_size, extent));
  }
  return job;
}

}  // namespace gridtour::io
