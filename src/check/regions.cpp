#include "check/regions.hpp"

#include <fmt/format.h>

#include <queue>

#include "base/none.hpp"
#include "job/map_cache.hpp"

namespace gridtour::checking {
namespace {

void flood_from(Cell seed, int region, const GridRules& rules, std::vector<int>& numbers) {
  const Map& map = rules.map();
  std::queue<Cell> waiting({seed});
  numbers[map.index_of(seed)] = region;
  const auto join = [&](Cell cell) {
    if (numbers[map.index_of(cell)] != kNone) return;
    numbers[map.index_of(cell)] = region;
    waiting.push(cell);
  };
  for (; !waiting.empty(); waiting.pop()) {
    const Cell here = waiting.front();
    rules.for_each_step_from(here, [&](Cell next, double /*cost*/) { join(next); });
    if (rules.is_one_way()) rules.for_each_step_to(here, join);
  }
}

std::vector<int> number_regions(const GridRules& rules) {
  const Map& map = rules.map();
  std::vector<int> numbers(map.data().ground.size(), kNone);
  int regions = 0;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (map.is_floor({x, y}) && numbers[map.index_of({x, y})] == kNone) {
        flood_from({x, y}, regions++, rules, numbers);
      }
    }
  }
  return numbers;
}

}  // namespace

Regions::Regions(const GridRules& rules)
    : map_(rules.map()),
      numbers_(map_.cache().get<std::vector<int>>(
          fmt::format("check regions {} {}", static_cast<int>(rules.moves()),
                      rules.minds_corners()),
          [&] { return number_regions(rules); })) {}

}  // namespace gridtour::checking
