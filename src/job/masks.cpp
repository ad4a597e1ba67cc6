#include "job/masks.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <string_view>

#include "job/place_advice.hpp"
#include "job/walkable.hpp"

namespace gridtour {
namespace {

/// Unknown beyond the mask's edge. As on a map, a cell holds its lower and left borders.
int mask_value(const Mask& mask, Point point) {
  const auto [origin, side] = mask.frame;
  const double column = std::floor((point.x - origin.x) / side + kRadiusSlack);
  const double row = mask.height - 1 - std::floor((point.y - origin.y) / side + kRadiusSlack);
  if (!(column >= 0 && row >= 0 && column < mask.width && row < mask.height)) return Mask::kUnknown;
  return mask.values[static_cast<std::size_t>(row * mask.width + column)];
}

void validate_mask(const Job& job, const Mask& mask, std::string_view key) {
  if (!job.map || !job.map->data().frame) {
    throw InputError(fmt::format("`{}` needs a robot map, since a mask is placed in metres", key));
  }
  const auto [low, side] = mask.frame;
  if (mask.width < 1 || mask.height < 1 || !(side > 0) ||
      std::ssize(mask.values) != std::int64_t{mask.width} * mask.height) {
    throw InputError(
        fmt::format("`{}` needs a positive resolution, and width x height values", key));
  }
  const Map& map = *job.map;
  const Point high{low.x + mask.width * side, low.y + mask.height * side};
  const Point first = map.centre_of({0, map.height() - 1});
  const Point last = map.centre_of({map.width() - 1, 0});
  if (!(low.x <= last.x && low.y <= last.y && high.x > first.x && high.y > first.y)) {
    throw InputError(
        fmt::format("`{}` runs from {:g},{:g} to {:g},{:g}, and so misses the map, whose {}", key,
                    low.x, low.y, high.x, high.y, extent_of(map)));
  }
}

}  // namespace

void validate_masks(const Job& job) {
  if (job.keep_out) validate_mask(job, *job.keep_out, "keep_out");
  if (job.speed_mask) validate_mask(job, *job.speed_mask, "speed_mask");
}

bool is_kept_out(const Job& job, Cell cell) {
  return job.keep_out && job.map &&
         mask_value(*job.keep_out, job.map->centre_of(cell)) >= Mask::kOccupied;
}

double slowness_at(const Job& job, Cell cell) {
  if (!job.speed_mask || !job.map) return 1;
  const int lost = mask_value(*job.speed_mask, job.map->centre_of(cell));
  // Nav2 takes a limit of 0 for none, so 100 does not stop the robot.
  return lost > 0 && lost < Mask::kOccupied ? 100.0 / (100 - lost) : 1;
}

void add_keep_out(const Job& job, MapData& map) {
  auto ground = map.ground.begin();
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x, ++ground) {
      if (is_kept_out(job, {x, y})) *ground = Ground::wall;
    }
  }
}

void add_speed_limits(const Job& job, MapData& map) {
  map.costs.resize(map.ground.size(), 1);
  auto cost = map.costs.begin();
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x, ++cost) {
      *cost = std::min(*cost * slowness_at(job, {x, y}), limits::kCellCost);
    }
  }
}

std::size_t fingerprint_of(const std::shared_ptr<const Mask>& mask) {
  if (!mask) return 0;
  const std::hash<std::string_view> hash;
  const std::string_view values(reinterpret_cast<const char*>(mask->values.data()),
                                mask->values.size());
  const auto [origin, side] = mask->frame;
  return hash(fmt::format("{} {} {} {} {}", mask->width, origin.x, origin.y, side, hash(values)));
}

}  // namespace gridtour
