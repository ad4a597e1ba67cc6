#include "io/json/reading_keys.hpp"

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

void take_map_keys(const Json& keys, ReadOptions& options) {
  const Json* const map = keys.find("map");
  const auto find = [&](std::string_view key) {
    const Json* const value = keys.find(key);
    if (value != nullptr && (map == nullptr || !map->is(Json::Kind::text))) {
      value->fail(R"(it says how a map's file is read, but "map" names none)");
    }
    return value;
  };
  if (const Json* format = find("format")) {
    options.format = format->choice<Format>();
    if (options.format == Format::job) format->fail("a job file is not a map");
  }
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

}  // namespace

void take_reading_keys(const Json& keys, ReadOptions& options) {
  const auto take_sheet = [&](std::string_view key, std::optional<std::string>& sheet) {
    if (const Json* name = keys.find(key); name && !sheet) sheet = name->text();
  };
  take_sheet("sheet", options.sheet);
  take_sheet("targets_sheet", options.targets_sheet);
  take_sheet("bins_sheet", options.bins_sheet);
  if (const Json* name = keys.find("encoding");
      name && options.encoding == ReadOptions().encoding) {
    options.encoding = name->text();
  }
  if (const Json* columns = keys.find("columns")) {
    for (const Json& header : columns->members())
      options.columns.try_emplace(header.key(), header.text());
  }
  take_map_keys(keys, options);
}

}  // namespace gridtour::io
