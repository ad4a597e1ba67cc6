#include "travel/grid/ways_back.hpp"

#include <algorithm>
#include <utility>

#include "travel/grid/flood.hpp"
#include "travel/grid/tile_flood.hpp"

namespace gridtour {

void WaysBack::search(Cell home, std::span<const Cell> far_cells) {
  home_ = home;
  if (grid_.is_open()) return;
  const auto is_any_left = [&](auto&& is_reached) {
    while (!far_cells.empty() && is_reached(far_cells.front())) far_cells = far_cells.subspan(1);
    return !far_cells.empty();
  };
  if (TileFlood::suits(grid_)) {
    if (!tiles_) tiles_ = TileFlood::on(grid_);
    int awaited = kNone;  // The first far cell's tile.
    tiles_->from(home, [&](int tile, std::uint64_t /*cells*/, int /*steps*/) {
      if (awaited != kNone && tile != awaited) return true;
      if (!is_any_left([&](Cell cell) { return tiles_->has_visited(cell); })) return false;
      awaited = tiles_->tiling().tile_of(far_cells.front());
      return true;
    });
    return;
  }
  if (!flood_) flood_ = Flood::on(grid_.backward());
  if (far_cells.size() == 1 && !grid_.has_terrain() && !grid_.has_links() &&
      flood_->aim(home, far_cells.front()))
    return;
  flood_->from(grid_.spot_of(home), [&](int /*spot*/, Cost cost) {
    return is_any_left([&](Cell cell) { return flood_->cost(grid_.spot_of(cell)) <= cost; });
  });
}

int WaysBack::step_from(Cell cell, int heading) const {
  const int spot = grid_.spot_of(cell);
  const int direction = first_exit(grid_, spot, heading, [&](int exit) {
    if (flood_) return flood_->leads_back(spot, exit);
    const Cell next = grid_.beyond(cell, exit);
    if (tiles_) return tiles_->leads_back(cell, next);
    const OpenGround& apart = grid_.open_ground();
    return apart(next, home_) + apart(cell, next) == apart(cell, home_);
  });
  return direction != kNone ? direction : grid_.step_of_link(spot, flood_->linked_from(spot));
}

// One call for each cell of a path would be felt.
[[gnu::flatten]] Steps WaysBack::path_from(Cell cell) const {
  Steps steps;
  for (int heading = 0; cell != home_;) {
    const int step = step_from(cell, heading);
    steps.push_back(static_cast<std::uint8_t>(step));
    if (step < Grid::kFirstLink) {
      cell = grid_.beyond(cell, heading = step);
    } else {
      cell = grid_.cell_of(grid_.follow(grid_.spot_of(cell), step).node);
    }
  }
  return steps;
}

Steps walked_back(const Grid& grid, Cell from, Steps steps) {
  int spot = grid.spot_of(from);
  for (std::uint8_t& step : steps) {
    const int left = std::exchange(spot, grid.follow(spot, step).node);
    step = step < Grid::kFirstLink ? step ^ grid.directions() / 2
                                   : grid.backward().step_of_link(spot, left);
  }
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace gridtour
