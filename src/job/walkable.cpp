#include "job/walkable.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <utility>

#include "job/clearance.hpp"
#include "job/map_cache.hpp"

namespace gridtour {

Map walkable_map(const Job& job) {
  if (!job.map) throw InputError("the job has no map");
  const Map& map = *job.map;
  const bool opens_unknown = job.unknown == Unknown::floor;
  if (!opens_unknown && !(job.clearance > 0)) return map;
  return *map.cache().get<Map>(fmt::format("walkable {} {}", opens_unknown, job.clearance), [&] {
    MapData data = map.data();
    if (opens_unknown) std::ranges::replace(data.ground, Ground::unknown, Ground::floor);
    if (job.clearance > 0) grow_walls(data, (job.clearance + kRadiusSlack) / map.resolution());
    return Map(std::move(data));
  });
}

}  // namespace gridtour
