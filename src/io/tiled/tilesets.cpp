#include "io/tiled/tilesets.hpp"

#include <gridtour/limits.hpp>

#include <iterator>
#include <system_error>

#include "io/maps/tile_legend.hpp"

namespace gridtour::io::tiled {
namespace {

Point anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return TileLook().anchor;
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

}  // namespace

Source LinkedFiles::open(const Source& from, std::string_view name) {
  if (!from.folder) return {};
  const std::filesystem::path path = (*from.folder / name).lexically_normal();
  const auto [entry, is_new] = documents_.try_emplace(path);
  std::unique_ptr<Document>& document = entry->second;
  if (is_new) {
    std::error_code absent;  // Also set for a folder, a pipe or a device.
    const std::uintmax_t size = std::filesystem::file_size(path, absent);
    if (absent) {
      job_.warnings.push_back(fmt::format(
          "{} is not found, so objects lack the class, size and alignment that it gives them",
          in_quotes(name)));
      return {};
    }
    bytes_ += size;
    if (bytes_ > static_cast<std::uintmax_t>(limits::kTilesetBytes)) {
      refuse("its tilesets and templates are past the limit of {} bytes", limits::kTilesetBytes);
    }
    document = within(printable(name), [&] {
      return std::make_unique<Document>(read_text(std::filesystem::absolute(path), "UTF-8"));
    });
    job_.files.push_back(path.string());
  }
  return document ? Source{document->root(), path.parent_path()} : Source{};
}

const LinkedFiles::Index& LinkedFiles::index_of(const Element& parent, const char* tag,
                                                const char* list, const char* key) {
  const void* identity = parent.json;
  if (identity == nullptr) identity = parent.node.internal_object();
  const auto [entry, is_new] = indexes_.try_emplace({identity, tag});
  Index& index = entry->second;
  if (!is_new) return index;
  std::vector<Element> members = parent.children(tag, list);
  // A JSON template has one tileset, and no list.
  if (members.empty() && parent.child(tag)) members.push_back(parent.child(tag));
  for (const Element& member : members) index.try_emplace(member.number(key).value_or(0), member);
  return index;
}

TileLook LinkedFiles::look_of(const Source& from, double gid) {
  const double number = unflipped(gid);
  const Index& tilesets = index_of(from.root, "tileset", "tilesets", "firstgid");
  const auto next = tilesets.upper_bound(number);
  if (next == tilesets.begin()) return {};
  const auto& [first, entry] = *std::prev(next);
  const std::string_view file = entry.text("source");
  const Element tileset = file.empty() ? entry : open(from, file).root;

  const Index& tiles = index_of(tileset, "tile", "tiles", "id");
  const auto found = tiles.find(number - first);
  const Element tile = found == tiles.end() ? Element() : found->second;
  // In a collection of images, each tile has a size of its own.
  Point size = tile.point("width", "height");
  if (size.x <= 0) size = tile.point("imagewidth", "imageheight");
  if (size.x <= 0) size = Element{tile.node.child("image")}.point("width", "height");
  if (size.x <= 0) size = tileset.point("tilewidth", "tileheight");
  return {tile.class_name(), size, anchor_of(tileset.text("objectalignment")),
          tileset.child("tileoffset").point("x", "y")};
}

}  // namespace gridtour::io::tiled
