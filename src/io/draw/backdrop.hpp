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
};

struct Backdrop {
  std::vector<Layer> layers{};  ///< Plain floor has none.
  Box known{};                  ///< The part of the map that is not unknown, with a margin.
};

/// Empty if the job has no map. A map of many millions of cells is sampled.
Backdrop backdrop_of(const Job& job);

}  // namespace gridtour::draw
