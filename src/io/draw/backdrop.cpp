#include "io/draw/backdrop.hpp"

#include <fmt/format.h>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

#include "io/draw/links.hpp"
#include "io/draw/words.hpp"
#include "job/masks.hpp"

namespace gridtour::draw {
namespace {

constexpr double kMostSamples = 4.2e6;
constexpr std::size_t kLongestPiece = 1'000'000;
constexpr std::size_t kMostLinksShown = 2000;
constexpr int kKnownMargin = 4;

/// Shades are numbers: the terrain from the cheapest, which is not drawn, the obstacles, and the
/// masks.
constexpr std::array<std::string_view, 14> kShadeColours = {
    "#ffffff", "#f9f3e3", "#f3e8cb", "#ecdcb3", "#e5d09d", "#ddc388", "#d4b575",
    "#caa763", "#f1e1e1", "#dde1e6", "#c3d0e0", "#7d8794", "#eeaaa5", "#cfe8d5"};
constexpr int kDearest = 7;
constexpr int kClearance = 8;
constexpr int kUnknown = 9;
constexpr int kBin = 10;
constexpr int kWall = 11;
constexpr int kKeepOut = 12;
constexpr int kSlow = 13;

class Shades {
 public:
  explicit Shades(const Job& job, const Map& map)
      : job_(job),
        map_(map),
        walkable_(job.clearance > 0 || has_cost_layers(job) ? walkable_map(job) : map),
        priced_(job.inflation > 0 ? walkable_ : map) {
    const MapData& data = map.data();
    for (int y = 0; y < map.height() && !priced_.data().costs.empty(); ++y) {
      for (int x = 0; x < map.width(); ++x) {
        if (priced_.data().ground[map.index_of({x, y})] == Ground::wall || is_slow({x, y}))
          continue;
        cheapest_ = std::min(cheapest_, priced_.cost({x, y}));
        dearest_ = std::max(dearest_, priced_.cost({x, y}));
      }
    }
    if (!data.bins.empty()) in_bin_.resize(data.ground.size());
    for (const Bin& bin : data.bins) {
      for (const Cell cell : bin.cells) in_bin_[map.index_of(cell)] = true;
    }
  }

  [[nodiscard]] int at(Cell cell) const {
    const std::size_t index = map_.index_of(cell);
    const Ground ground = map_.data().ground[index];
    if (ground == Ground::unknown) return kUnknown;
    if (ground == Ground::wall) return !in_bin_.empty() && in_bin_[index] ? kBin : kWall;
    if (!walkable_.is_floor(cell)) return is_kept_out(job_, cell) ? kKeepOut : kClearance;
    if (is_slow(cell)) return kSlow;
    if (dearest_ <= cheapest_) return 0;
    const double share = std::log(priced_.cost(cell) / cheapest_) / std::log(dearest_ / cheapest_);
    return static_cast<int>(std::ceil(share * kDearest));
  }

  [[nodiscard]] std::string label(int shade) const {
    constexpr std::array kObstacles = {"clearance", "unknown",  "bin",
                                       "wall",      "keep out", "speed limit"};
    if (shade == kDearest) {
      return (job_.inflation > 0 ? "inflation up to cost " : "terrain up to cost ") +
             figure(dearest_);
    }
    return shade > kDearest ? kObstacles.at(shade - kClearance) : "";
  }

 private:
  [[nodiscard]] bool is_slow(Cell cell) const { return slowness_at(job_, cell) > 1; }

  const Job& job_;
  Map map_;
  Map walkable_;
  Map priced_;  ///< Whose costs are shown.
  double cheapest_ = std::numeric_limits<double>::infinity();
  double dearest_ = 0;
  std::vector<bool> in_bin_;
};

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

 private:
  void close(const Run& run, int bottom) {
    if (run.shade != kUnknown) {
      known_.include({1.0 * run.left, 1.0 * run.top});
      known_.include({1.0 * run.right, 1.0 * bottom});
    }
    if (run.shade == 0) return;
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
  std::array<std::vector<std::string>, kShadeColours.size()> outlines_;
  std::array<Cell, kShadeColours.size()> pens_;
  Box known_;
};

template <class ShadeAt>
Outlines outlines_of(const Map& map, int stride, const ShadeAt& shade_at) {
  Outlines outlines;
  for (int y = 0; y < map.height(); y += stride) {
    outlines.add_row(runs_in_row(shade_at, map.width(), y, stride), y);
  }
  outlines.add_row({}, map.height());
  return outlines;
}

std::vector<ArrowLayer> arrow_layers(const Map& map, int stride) {
  if (map.data().arrows.empty()) return {};
  Outlines outlines =
      outlines_of(map, stride, [&](Cell cell) { return static_cast<int>(map.arrow(cell)); });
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

}  // namespace

Backdrop backdrop_of(const Job& job) {
  if (!job.map) return {};
  const Map& map = *job.map;
  const double width = map.width();
  const double height = map.height();
  const int stride = static_cast<int>(std::ceil(std::sqrt(width * height / kMostSamples)));
  const Shades shades(job, map);
  Outlines outlines = outlines_of(map, stride, [&](Cell cell) { return shades.at(cell); });

  Backdrop backdrop{.known = {{0, 0}, {width, height}},
                    .arrows = arrow_layers(map, stride),
                    .links = links_shown(job)};
  for (int shade = 1; shade < std::ssize(kShadeColours); ++shade) {
    Layer layer{kShadeColours.at(shade), shades.label(shade), outlines.take(shade)};
    if (!layer.outlines.empty()) backdrop.layers.push_back(std::move(layer));
  }
  if (const Box& known = outlines.known(); !known.empty()) {
    backdrop.known = {
        {std::max(0.0, known.low.x - kKnownMargin), std::max(0.0, known.low.y - kKnownMargin)},
        {std::min(width, known.high.x + kKnownMargin),
         std::min(height, known.high.y + kKnownMargin)}};
  }
  return backdrop;
}

}  // namespace gridtour::draw
