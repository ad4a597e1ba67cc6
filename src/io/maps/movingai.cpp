// The maps of the MovingAI pathfinding benchmarks.
#include <algorithm>
#include <array>
#include <utility>

#include "base/find.hpp"
#include "base/text.hpp"
#include "io/maps/parsers.hpp"
#include "io/text/numbers.hpp"
#include "io/text/scanner.hpp"

namespace gridtour::io {
namespace {

MapData read_movingai_header(Scanner& scanner) {
  std::optional<std::int64_t> width;
  std::optional<std::int64_t> height;
  for (std::string key; (key = folded(scanner.word())) != "map";) {
    if (key == "width") {
      width = parse_whole(scanner.word(), "the width");
    } else if (key == "height") {
      height = parse_whole(scanner.word(), "the height");
    } else if (key == "type") {
      scanner.line();
    } else if (key.empty()) {
      refuse("the map is empty: no line says \"map\"");
    } else {
      refuse("{} is not type, height, width or map; for a text map, give `format=text`",
             in_quotes(key));
    }
  }
  if (!width || !height) refuse("the header lacks the {}", width ? "height" : "width");
  Map::require_size(*width, *height);
  return {.width = static_cast<int>(*width),
          .height = static_cast<int>(*height),
          .default_moves = Moves::eight};
}

/// What each letter stands for. Those that are no map letter are unknown.
constexpr auto kGroundOfLetter = [] {
  std::array<Ground, 256> ground{};
  ground.fill(Ground::unknown);
  for (const unsigned char letter : std::string_view(".GSEgse")) ground[letter] = Ground::floor;
  for (const unsigned char letter : std::string_view("@OTWotw")) ground[letter] = Ground::wall;
  return ground;
}();

void add_movingai_row(std::string_view row, MapData& map) {
  const auto ground_of = [](unsigned char letter) { return kGroundOfLetter[letter]; };
  const auto* const odd = find_row(row, Ground::unknown, ground_of);
  if (odd != nullptr) {
    refuse("column {} holds no map letter; .GSE are floor, and @OTW are walls",
           odd - row.data() + 1);
  }
  if (std::ssize(row) != map.width) {
    refuse("the row has {} cells, but the width is {}", row.size(), map.width);
  }
  map.ground.resize(map.ground.size() + row.size());
  std::ranges::transform(row, map.ground.end() - map.width, ground_of);
}

}  // namespace

Job parse_movingai(std::string_view text) {
  Scanner scanner(text);
  return scanner.naming_line([&] {
    MapData map = read_movingai_header(scanner);
    for (int y = 0; y < map.height; ++y) {
      const std::string_view row = scanner.word();
      if (row.empty()) refuse("the map ends after {} rows, but the height is {}", y, map.height);
      add_movingai_row(row, map);
    }
    if (!scanner.word().empty()) refuse("there are more rows than the height, {}", map.height);
    return Job{.map = Map(std::move(map))};
  });
}

}  // namespace gridtour::io
