#include "job/place_advice.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>

#include <algorithm>
#include <variant>
#include <vector>

#include "base/text.hpp"
#include "job/bins.hpp"
#include "job/masks.hpp"

namespace gridtour {
namespace {

constexpr std::string_view kPlainWall = "on a wall";
constexpr std::string_view kGrownWall = "within the clearance of a wall";
constexpr std::string_view kKeptOut = "in a keep-out zone";
constexpr std::string_view kUnknownWall = "in unknown space, which counts as a wall";

/// By the link's name alone, or as its cells have it. Null if there is none.
const Bin* link_named(const Job& job, std::string_view name) {
  if (!job.map) return nullptr;
  const std::string wanted = folded(name) + " ";
  for (const Bin& link : job.map->data().link_names) {
    const std::string own = folded(link.name) + " ";
    if (wanted == own || wanted.starts_with("link " + own)) return &link;
  }
  return nullptr;
}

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
  if (is_kept_out(job, cell)) return kKeptOut;
  return ground == Ground::unknown && job.unknown == Unknown::wall ? kUnknownWall : kGrownWall;
}

bool is_plain_wall(std::string_view obstacle) { return obstacle == kPlainWall; }

std::string remedy_for(const Job& job, std::string_view obstacle) {
  return fmt::format(
      "{}{}", obstacle == kUnknownWall ? "`unknown=floor` opens it; " : "",
      job.snap > 0 ? "a larger `snap` moves it to floor" : "`snap=R` moves it to floor within R");
}

std::string name_hint(const Job& job, std::string_view name) {
  if (const Bin* link = link_named(job, name); link != nullptr && !link->cells.empty()) {
    return fmt::format(
        "a link's name is not a place, since several cells bear it; give the position of one, "
        "such as {},{}",
        link->cells.front().x, link->cells.front().y);
  }
  if (!has_bins(job)) return "names need a layout with named cells, or `bins`";
  if (const std::optional<NamedBin> bin = bin_beginning(job, name)) {
    return fmt::format("`levels=true` puts it at the bin \"{}\"", *bin->name);
  }
  std::vector<std::string_view> names;
  if (job.bins) {
    for (const BinTable::Entry& entry : job.bins->entries()) names.emplace_back(entry.name);
  }
  if (job.map) {
    for (const Bin& bin : job.map->data().bins) names.emplace_back(bin.name);
  }
  const std::string_view nearest = nearest_name(name, names);
  if (nearest.empty())
    return job.bins ? "no known name is like it" : "no name on the map is like it";
  return fmt::format("the nearest known name is \"{}\"", nearest);
}

void refuse_stand(const Job& job, const Place& place, std::string_view what) {
  if (const auto* name = std::get_if<std::string>(&place)) {
    const std::optional<NamedBin> bin = bin_named(job, *name);
    if (bin && bin->drawn == nullptr) {
      refuse_stand(job, bin->positions.front(), fmt::format("{} \"{}\" at", what, *name));
    }
    if (bin) {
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
