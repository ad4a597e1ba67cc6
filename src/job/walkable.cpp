#include "job/walkable.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

#include "job/clearance.hpp"
#include "job/inflation.hpp"
#include "job/links.hpp"
#include "job/map_cache.hpp"
#include "job/masks.hpp"

namespace gridtour {
namespace {

/// The job's map, with its unknown cells, masks, inflation and clearance settled.
Map cleared_map(const Job& job, const Map& map) {
  const bool opens_unknown = job.unknown == Unknown::floor;
  if (!opens_unknown && !(job.clearance > 0) && !has_cost_layers(job)) {
    require_links_on_floor(job, map.data());
    return map;
  }
  validate_masks(job);
  const std::string key =
      fmt::format("walkable {} {} {} {} {}", opens_unknown, job.clearance, job.inflation,
                  fingerprint_of(job.keep_out), fingerprint_of(job.speed_mask));
  return *map.cache().get<Map>(key, [&] {
    MapData data = map.data();
    if (opens_unknown) std::ranges::replace(data.ground, Ground::unknown, Ground::floor);
    if (job.keep_out) add_keep_out(job, data);
    if (job.speed_mask) add_speed_limits(job, data);
    if (job.inflation > 0) {
      inflate_walls(data, job.clearance / map.resolution(),
                    (job.inflation + kRadiusSlack) / map.resolution());
    }
    if (job.clearance > 0) grow_walls(data, (job.clearance + kRadiusSlack) / map.resolution());
    require_links_on_floor(job, data);
    return Map(std::move(data));
  });
}

Map with_links(const Map& map, const std::vector<CellLink>& links) {
  std::string key = "links";
  for (const auto& [from, to, cost, both] : links) {
    fmt::format_to(std::back_inserter(key), " {} {} {} {:d}", map.index_of(from), map.index_of(to),
                   cost, both);
  }
  return *map.cache().get<Map>(key, [&] {
    MapData data = map.data();
    data.links.insert(data.links.end(), links.begin(), links.end());
    return Map(std::move(data));
  });
}

}  // namespace

Map walkable_map(const Job& job) {
  if (!job.map) throw InputError("the job has no map");
  const Map ground = cleared_map(job, *job.map);
  return job.links.empty() ? ground : with_links(ground, links_in_cells(job, ground));
}

}  // namespace gridtour
