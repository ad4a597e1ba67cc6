// A level's layers, out of their groups, and the tiles in them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/tiled/document.hpp"

namespace gridtour::io::tiled {

/// A rectangle of tiles that are not yet decoded: a whole layer, or a chunk of an infinite one.
struct Chunk {
  Cell corner{};
  int width = 0;
  int height = 0;
  Element data{};                           ///< In JSON, the text or the list itself.
  std::span<const std::uint32_t> listed{};  ///< The numbers of such a list.
};

struct Layer {
  Element element{};
  std::vector<std::string_view> names{};  ///< Of its groups, outermost first, and then its own.
  Point offset{};                         ///< In pixels, with its groups'.
  std::vector<Chunk> chunks{};

  /// Such as "World/Walls".
  [[nodiscard]] std::string path() const;
};

struct Layers {
  std::vector<Layer> of_tiles;
  std::vector<Layer> of_objects;
};

Layers layers_of(Document& level);

/// Row by row, and just as many as the chunk holds.
std::vector<std::uint32_t> tiles_of(const Layer& layer, const Chunk& chunk);

/// The first few, each once and in quotation marks, for a message.
std::string listing(std::span<const std::string> names);

}  // namespace gridtour::io::tiled
