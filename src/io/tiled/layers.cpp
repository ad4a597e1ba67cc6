#include "io/tiled/layers.hpp"

#include <fmt/ranges.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <utility>

#include "io/text/numbers.hpp"
#include "io/text/scanner.hpp"
#include "io/tiled/unpack.hpp"

namespace gridtour::io::tiled {
namespace {

/// What states a layer's encoding and holds its chunks.
Element storage_of(const Element& layer) { return layer.json ? layer : layer.child("data"); }

Chunk chunk_from(const Element& sized, const Element& data, Document& level) {
  Chunk chunk{.width = static_cast<int>(sized.whole("width", 1, limits::kMapSide)),
              .height = static_cast<int>(sized.whole("height", 1, limits::kMapSide)),
              .data = data};
  if (data.json != nullptr && data.json->is(Json::Kind::list)) {
    chunk.listed = level.take_tiles(data.json->size());
  }
  return chunk;
}

std::vector<Chunk> chunks_of(const Element& layer, Document& level) {
  std::vector<Chunk> chunks;
  for (const Element& each : storage_of(layer).children("chunk", "chunks")) {
    Chunk& chunk =
        chunks.emplace_back(chunk_from(each, each.json ? each.child("data") : each, level));
    chunk.corner = {static_cast<int>(each.whole("x", -limits::kMapSide, limits::kMapSide)),
                    static_cast<int>(each.whole("y", -limits::kMapSide, limits::kMapSide))};
  }
  if (chunks.empty() && !level.root().flag("infinite")) {
    chunks.push_back(chunk_from(layer, layer.child("data"), level));
  }
  return chunks;
}

std::vector<std::uint32_t> tiles_in_bytes(std::string_view bytes) {
  if (bytes.size() % 4 != 0) refuse("the data ends within a tile");
  std::vector<std::uint32_t> tiles(bytes.size() / 4);
  for (std::size_t k = 0; k < bytes.size(); ++k) {
    tiles[k / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[k])} << (k % 4 * 8);
  }
  return tiles;
}

std::vector<std::uint32_t> decoded_tiles(const Element& storage, const Chunk& chunk,
                                         std::size_t count) {
  const Element& data = chunk.data;
  if (!data) refuse("it has no data");
  if (data.json != nullptr && data.json->is(Json::Kind::list)) {
    return {chunk.listed.begin(), chunk.listed.end()};
  }
  const std::string_view encoding = storage.text("encoding");
  const std::string_view text =
      data.json != nullptr ? std::string_view(data.json->text()) : data.node.text().get();
  if (encoding == "base64") {
    return tiles_in_bytes(unpacked(from_base64(text), storage.text("compression"), 4 * count));
  }
  std::vector<std::uint32_t> tiles;
  if (encoding == "csv") {
    Scanner words(text, ",");
    for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
      tiles.push_back(checked_tile(parse_number(word, "a tile")));
    }
  } else if (encoding.empty()) {
    for (const pugi::xml_node tile : data.node.children("tile")) {
      tiles.push_back(checked_tile(Element{tile}.number("gid").value_or(0)));
    }
  } else {
    refuse("the encoding {} is not csv or base64", in_quotes(encoding));
  }
  return tiles;
}

}  // namespace

std::string Layer::path() const { return fmt::format("{}", fmt::join(names, "/")); }

Layers layers_of(Document& level) {
  constexpr int kMostLayers = 20'000;
  constexpr std::size_t kLongestName = 500;
  int count = 0;
  Layers layers;
  // The next in the file's order is last.
  std::vector<Layer> waiting;
  const auto open = [&](const Layer& group) {
    if (std::ssize(group.names) > limits::kJsonDepth) {
      refuse("groups are nested deeper than the limit of {}", limits::kJsonDepth);
    }
    std::vector<Element> members = group.element.children("", "layers");
    std::ranges::reverse(members);
    for (const Element& member : members) {
      // Each layer repeats its groups' names.
      if (++count > kMostLayers || member.text("name").size() > kLongestName) {
        refuse("a level may have {} layers, with names of up to {} bytes", kMostLayers,
               kLongestName);
      }
      const Point own = member.point("offsetx", "offsety");
      waiting.push_back({member, group.names, {group.offset.x + own.x, group.offset.y + own.y}});
      waiting.back().names.push_back(member.text("name"));
    }
  };
  open({.element = level.root()});
  while (!waiting.empty()) {
    Layer layer = std::move(waiting.back());
    waiting.pop_back();
    const Element& element = layer.element;
    const std::string_view kind = element.json ? element.text("type") : element.node.name();
    if (kind == "group") {
      open(layer);
    } else if (kind == "objectgroup") {
      layers.of_objects.push_back(std::move(layer));
    } else if (kind == "layer" || kind == "tilelayer") {
      layer.chunks = within("layer " + in_quotes(layer.names.back()),
                            [&] { return chunks_of(element, level); });
      layers.of_tiles.push_back(std::move(layer));
    }
  }
  level.require_all_taken();
  return layers;
}

std::vector<std::uint32_t> tiles_of(const Layer& layer, const Chunk& chunk) {
  return within("layer " + in_quotes(layer.names.back()), [&] {
    const std::size_t count = static_cast<std::size_t>(chunk.width) * chunk.height;
    std::vector<std::uint32_t> tiles = decoded_tiles(storage_of(layer.element), chunk, count);
    if (tiles.size() != count) {
      refuse("the data has {} tiles, but {} by {} needs {}", tiles.size(), chunk.width,
             chunk.height, count);
    }
    return tiles;
  });
}

std::string listing(std::span<const std::string> names) {
  constexpr std::size_t kMostListed = 30;
  std::vector<std::string> shown;
  for (const std::string& name : names) {
    if (std::ranges::count(shown, in_quotes(name)) > 0) continue;
    if (shown.size() == kMostListed) return fmt::format("{} and more", fmt::join(shown, ", "));
    shown.push_back(in_quotes(name));
  }
  return fmt::format("{}", fmt::join(shown, ", "));
}

}  // namespace gridtour::io::tiled
