#include "io/json/tile_keys.hpp"

#include <algorithm>
#include <iterator>

namespace gridtour::io {
namespace {

std::vector<std::string> tile_lists_from(const Json& value) {
  const auto text_of = [](const Json& item) {
    return item.is(Json::Kind::number) ? fmt::format("{}", item.number()) : item.text();
  };
  if (!value.is(Json::Kind::list)) return {text_of(value)};
  std::vector<std::string> lists;
  std::ranges::transform(value.items(), std::back_inserter(lists), text_of);
  return lists;
}

}  // namespace

void take_tile_keys(const Json& keys, ReadOptions& options) {
  const Json* const map = keys.find("map");
  const auto find = [&](std::string_view key) {
    const Json* const value = keys.find(key);
    if (value != nullptr && (map == nullptr || !map->is(Json::Kind::text))) {
      value->fail(R"(it says how a map's file is read, but "map" names none)");
    }
    return value;
  };
  if (const Json* name = find("layer"); name && !options.layer) options.layer = name->text();
  if (const Json* name = find("objects"); name && !options.objects) options.objects = name->text();
  if (const Json* tiles = find("wall_tiles");
      tiles && options.walls.empty() && options.wall_tiles.empty()) {
    options.wall_tiles = tile_lists_from(*tiles);
  }
  if (const Json* tiles = find("floor_tiles"); tiles && options.floor_tiles.empty()) {
    options.floor_tiles = tile_lists_from(*tiles);
  }
  if (const Json* costs = find("tile_costs"); costs && options.tile_costs.empty()) {
    for (const Json& cost : costs->members()) options.tile_costs[cost.key()] = cost.number();
  }
}

}  // namespace gridtour::io
