#include "job/place_advice.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>

#include <algorithm>
#include <variant>
#include <vector>

#include "base/text.hpp"

namespace gridtour {
namespace {

constexpr std::string_view kPlainWall = "on a wall";
constexpr std::string_view kGrownWall = "within the clearance of a wall";
constexpr std::string_view kUnknownWall = "in unknown space, which counts as a wall";

}  // namespace

std::string extent_of(const Map& map) {
  const Point a = map.centre_of({0, 0});
  const Point b = map.centre_of({map.width() - 1, map.height() - 1});
  return fmt::format("cells run from {},{} to {},{}", a.x, std::min(a.y, b.y), b.x,
                     std::max(a.y, b.y));
}

std::string_view obstacle_at(const Job& job, const Position& position) {
  const Map& map = job.map.value();
  const Cell cell = map.cell_at({position.x, position.y}).value_or(Cell{});
  const Ground ground = map.data().ground[map.index_of(cell)];
  if (ground == Ground::wall) return kPlainWall;
  return ground == Ground::unknown && job.unknown == Unknown::wall ? kUnknownWall : kGrownWall;
}

bool is_plain_wall(std::string_view obstacle) { return obstacle == kPlainWall; }

std::string remedy_for(const Job& job, std::string_view obstacle) {
  return fmt::format(
      "{}{}", obstacle == kUnknownWall ? "`unknown=floor` opens it; " : "",
      job.snap > 0 ? "a larger `snap` moves it to floor" : "`snap=R` moves it to floor within R");
}

std::string name_hint(const Job& job, std::string_view name) {
  if (!job.map || job.map->data().bins.empty()) return "names need a layout with named cells";
  std::vector<std::string_view> names;
  for (const Bin& bin : job.map->data().bins) names.emplace_back(bin.name);
  const std::string_view nearest = nearest_name(name, names);
  if (nearest.empty()) return "no name on the map is like it";
  return fmt::format("the nearest known name is \"{}\"", nearest);
}

void refuse_stand(const Job& job, const Place& place, std::string_view what) {
  if (const auto* name = std::get_if<std::string>(&place)) {
    if (job.map && job.map->find_bin(*name) != nullptr) {
      throw InputError(fmt::format("{} \"{}\" has walls on every side", what, *name));
    }
    throw InputError(fmt::format("{} \"{}\" is neither a position x,y nor a name on the map; {}",
                                 what, *name, name_hint(job, *name)));
  }
  const auto& position = std::get<Position>(place);
  const std::string where = fmt::format("{} {},{}", what, position.x, position.y);
  if (job.map && !job.map->cell_at({position.x, position.y})) {
    throw InputError(fmt::format("{} is outside the map, whose {}", where, extent_of(*job.map)));
  }
  const std::string_view obstacle = obstacle_at(job, position);
  throw InputError(fmt::format("{} is {}; {}", where, obstacle, remedy_for(job, obstacle)));
}

}  // namespace gridtour
