#pragma once

#include <gridtour/job.hpp>

#include <cstdint>
#include <vector>

#include "base/random.hpp"

namespace gridtour {

/// A job on a map of several regions. With `snap`, starts, ends and depots may be on walls.
inline Job divided_job(Random& random, bool snap) {
  constexpr int kSide = 6;
  std::vector<std::uint8_t> walls(std::size_t{kSide} * kSide);
  for (std::uint8_t& wall : walls) wall = random.below(100) < 45 ? 1 : 0;
  walls[random.below(kSide * kSide)] = 0;
  Job job{.map = Map::from_walls(kSide, kSide, walls),
          .moves = static_cast<Moves>(random.below(5)),
          .cut_corners = random.below(4) == 0,
          .beside = random.below(3) == 0,
          .snap = snap ? 1 + 0.5 * random.below(4) : 0,
          .allow_unserved = random.below(4) != 0};
  const auto anywhere = [&] {
    const int x = random.below(kSide + 1);
    return Position(x, random.below(kSide));
  };
  const auto stand = [&] {
    while (true) {
      const Cell cell{random.below(kSide), random.below(kSide)};
      const bool by_floor =
          job.map->is_floor({cell.x + 1, cell.y}) || job.map->is_floor({cell.x, cell.y + 1});
      if (job.map->is_floor(cell) || (snap && by_floor && job.map->contains(cell)))
        return Position(cell.x, cell.y);
    }
  };
  const auto any_end = [&] { return End{static_cast<End::Kind>(random.below(3)), stand()}; };
  if (random.below(3) == 0) job.start = stand();
  if (random.below(2) == 0) job.end = any_end();
  if (random.below(3) == 0) job.depots = {stand(), stand()};
  if (!job.depots.empty()) job.capacity = 1 + random.below(3);
  job.agents.resize(1 + random.below(3));
  for (Agent& agent : job.agents) {
    if (random.below(3) == 0) agent.start = stand();
    if (random.below(4) == 0) agent.end = any_end();
    if (!job.depots.empty() && random.below(3) == 0) agent.capacity = 1 + random.below(3);
  }
  job.targets.resize(random.below(6));
  for (Target& target : job.targets) {
    target = {.at = anywhere(), .load = static_cast<double>(random.below(4))};
    if (random.below(2) == 0) target.any_of = {anywhere(), anywhere(), anywhere()};
  }
  return job;
}

}  // namespace gridtour
