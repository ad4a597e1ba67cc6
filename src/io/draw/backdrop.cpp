#include "io/draw/backdrop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

#include "io/draw/links.hpp"
#include "io/draw/shades.hpp"

namespace gridtour::draw {
namespace {

constexpr double kMostBlocks = 4.2e6;
constexpr std::size_t kMostRectangles = 1'000'000;  // Of a map with more cells than that.
constexpr int kLongestSideWithoutHairlines = 1500;
constexpr std::size_t kLongestPiece = 1'000'000;
constexpr std::size_t kMostLinksShown = 2000;
constexpr int kKnownMargin = 4;

/// Cells of one shade from `left` up to `right`, in every row since `top`.
struct Run {
  int left = 0;
  int right = 0;
  int top = 0;
  int shade = 0;
};

template <class ShadeAt>
std::vector<Run> runs_in_row(const ShadeAt& shade_at, int width, int y, int stride) {
  std::vector<Run> runs;
  for (int x = 0; x < width; x += stride) {
    const int shade = shade_at(Cell{x, y});
    if (runs.empty() || runs.back().shade != shade) runs.push_back({x, x, y, shade});
    runs.back().right = std::min(width, x + stride);
  }
  return runs;
}

/// Grows runs down into rectangles, and writes each relative to the last of its shade.
class Outlines {
 public:
  void add_row(std::vector<Run> row, int y) {
    auto below = row.begin();
    for (const Run& run : open_) {
      while (below != row.end() && below->left < run.left) ++below;
      const bool goes_on = below != row.end() && below->left == run.left &&
                           below->right == run.right && below->shade == run.shade;
      if (goes_on) {
        below->top = run.top;
      } else {
        close(run, y);
      }
    }
    open_ = std::move(row);
  }

  std::vector<std::string> take(int shade) { return std::move(outlines_.at(shade)); }
  [[nodiscard]] const Box& known() const { return known_; }
  [[nodiscard]] std::size_t rectangles() const { return rectangles_; }

 private:
  void close(const Run& run, int bottom) {
    if (run.shade != Shades::kUnknown) {
      known_.include({1.0 * run.left, 1.0 * run.top});
      known_.include({1.0 * run.right, 1.0 * bottom});
    }
    if (run.shade == 0) return;
    ++rectangles_;
    std::vector<std::string>& pieces = outlines_.at(run.shade);
    if (pieces.empty() || pieces.back().size() > kLongestPiece) {
      pieces.emplace_back();
      pens_.at(run.shade) = {};
    }
    const Cell pen = std::exchange(pens_.at(run.shade), {run.left, run.top});
    fmt::format_to(std::back_inserter(pieces.back()), "m{0} {1}h{2}v{3}h-{2}z", run.left - pen.x,
                   run.top - pen.y, run.right - run.left, bottom - run.top);
  }

  std::vector<Run> open_;
  std::array<std::vector<std::string>, Shades::kColours.size()> outlines_;
  std::array<Cell, Shades::kColours.size()> pens_;
  Box known_;
  std::size_t rectangles_ = 0;
};

/// Cell by cell, unless the map is too large and too intricate. Then `shade_of_block` is given the
/// top left cell and the side of each block.
template <class ShadeAt, class ShadeOfBlock>
Outlines outlines_of(const Map& map, const ShadeAt& shade_at, const ShadeOfBlock& shade_of_block) {
  const int side =
      static_cast<int>(std::ceil(std::sqrt(1.0 * map.width() * map.height() / kMostBlocks)));
  Outlines outlines;
  const auto is_too_intricate = [&] { return side > 1 && outlines.rectangles() > kMostRectangles; };
  for (int y = 0; y < map.height() && !is_too_intricate(); ++y) {
    outlines.add_row(runs_in_row(shade_at, map.width(), y, 1), y);
  }
  if (is_too_intricate()) {
    outlines = Outlines();
    const auto block_at = [&](Cell corner) { return shade_of_block(corner, side); };
    for (int y = 0; y < map.height(); y += side) {
      outlines.add_row(runs_in_row(block_at, map.width(), y, side), y);
    }
  }
  outlines.add_row({}, map.height());
  return outlines;
}

/// Its highest obstacle, since a sample could miss a thin one.
int block_shade(const Shades& shades, const Map& map, Cell corner, int side) {
  int lowest = Shades::kWall;
  int highest = 0;
  for (int y = corner.y; y < std::min(map.height(), corner.y + side); ++y) {
    for (int x = corner.x; x < std::min(map.width(), corner.x + side); ++x) {
      const int shade = shades.at({x, y});
      lowest = std::min(lowest, shade);
      highest = std::max(highest, shade);
    }
  }
  if (highest == Shades::kWall && lowest < highest) return Shades::kPartlyWall;
  return highest > Shades::kUnknown ? highest : shades.at(corner);
}

}  // namespace

std::vector<ArrowLayer> arrow_layers(const Map& map) {
  if (map.data().arrows.empty()) return {};
  const auto arrow_at = [&](Cell cell) { return static_cast<int>(map.arrow(cell)); };
  Outlines outlines =
      outlines_of(map, arrow_at, [&](Cell corner, int) { return arrow_at(corner); });
  std::vector<ArrowLayer> layers;
  for (int turns = 0; turns < 4; ++turns) {
    ArrowLayer layer{90 * turns, outlines.take(static_cast<int>(Arrow::right) + turns)};
    if (!layer.outlines.empty()) layers.push_back(std::move(layer));
  }
  return layers;
}

std::vector<CellLink> links_shown(const Job& job) {
  const std::optional<Map> map = linked_map(job);
  if (!map) return {};
  const std::vector<CellLink>& links = map->data().links;
  return {links.data(), links.data() + std::min(links.size(), kMostLinksShown)};
}

Box with_margin(const Box& known_cells, const Map& map) {
  const Point size{1.0 * map.width(), 1.0 * map.height()};
  if (known_cells.empty()) return {{0, 0}, size};
  const auto [low, high] = known_cells;
  return {{std::max(0.0, low.x - kKnownMargin), std::max(0.0, low.y - kKnownMargin)},
          {std::min(size.x, high.x + kKnownMargin), std::min(size.y, high.y + kKnownMargin)}};
}

Backdrop backdrop_of(const Job& job) {
  if (!job.map) return {};
  const Map& map = *job.map;
  const Shades shades(job, map);
  Outlines outlines = outlines_of(
      map, [&](Cell cell) { return shades.at(cell); },
      [&](Cell corner, int side) { return block_shade(shades, map, corner, side); });

  Backdrop backdrop{.known = with_margin(outlines.known(), map),
                    .arrows = arrow_layers(map),
                    .links = links_shown(job)};
  const bool is_huge =
      std::max(backdrop.known.width(), backdrop.known.height()) > kLongestSideWithoutHairlines;
  for (int shade = 1; shade < std::ssize(Shades::kColours); ++shade) {
    Layer layer{Shades::kColours.at(shade), shades.label(shade), outlines.take(shade)};
    // Hairlines around dense walls would hide the floor.
    layer.needs_hairline = is_huge && shade == Shades::kWall && layer.outlines.size() == 1;
    if (!layer.outlines.empty()) backdrop.layers.push_back(std::move(layer));
  }
  return backdrop;
}

}  // namespace gridtour::draw
