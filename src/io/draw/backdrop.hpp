// A map as a few coloured outlines, in the units of a Scene.
#pragma once

#include <gridtour/job.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "io/draw/scene.hpp"

namespace gridtour::draw {

/// All the cells of one kind.
struct Layer {
  std::string_view colour;
  std::string label;  ///< For the legend; empty for the terrain between cheapest and dearest.
  /// SVG path data: rectangles of merged cells, in pieces that XML readers do not find too long.
  std::vector<std::string> outlines;
  bool needs_hairline = false;  ///< Sparse walls of a map whose cells are far below a pixel.
};

/// All the cells whose arrows point one way.
struct ArrowLayer {
  int degrees = 0;  ///< Clockwise from the right.
  std::vector<std::string> outlines;
};

/// What each cell of an ArrowLayer shows, pointing right: path data in a unit square.
inline constexpr std::string_view kChevron = "M.36 .2L.66 .5L.36 .8";
inline constexpr std::string_view kArrowColour = "#5b84b8";
inline constexpr std::string_view kLinkColour = "#8a4fbf";

struct Backdrop {
  std::vector<Layer> layers{};  ///< Plain floor has none.
  Box known{};                  ///< The part of the map that is not unknown, with a margin.
  std::vector<ArrowLayer> arrows{};
  std::vector<CellLink> links{};  ///< The first few thousand; more would hide the map.
};

/// Empty if the job has no map. A map of many millions of cells that is also very intricate is
/// drawn in blocks, each of which shows any wall in it.
Backdrop backdrop_of(const Job& job);

/// The parts of a backdrop, for a drawing that paints the cells itself.
std::vector<ArrowLayer> arrow_layers(const Map& map);
std::vector<CellLink> links_shown(const Job& job);
/// `Backdrop::known`, from the box around the cells that are not unknown.
Box with_margin(const Box& known_cells, const Map& map);

}  // namespace gridtour::draw
