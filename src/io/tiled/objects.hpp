// A level's objects, and where their centres are.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "io/tiled/layers.hpp"
#include "io/tiled/tilesets.hpp"

namespace gridtour::io::tiled {

struct Spot {
  std::string name;
  Point centre;  ///< In the level's pixels.
};

/// The objects whose layer, group or class has this name, in the file's order. Refuses a name that
/// nothing has.
std::vector<Spot> find_objects(const Source& level, std::span<const Layer> layers,
                               std::string_view name, LinkedFiles& files);

}  // namespace gridtour::io::tiled
