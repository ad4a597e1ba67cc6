#include "travel/grid/ways_back.hpp"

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

Steps WaysBack::path_from(Cell cell) const {
  const auto leads_back = [&](int direction) {
    if (flood_) return flood_->leads_back(grid_.spot_of(cell), direction);
    const Cell next = grid_.beyond(cell, direction);
    if (tiles_) return tiles_->leads_back(cell, next);
    const OpenGround& apart = grid_.open_ground();
    return apart(next, home_) + apart(cell, next) == apart(cell, home_);
  };
  Steps steps;
  for (int heading = 0; cell != home_;) {
    const int spot = grid_.spot_of(cell);
    if (const int direction = first_exit(grid_, spot, heading, leads_back); direction != kNone) {
      steps.push_back(static_cast<std::uint8_t>(heading = direction));
      cell = grid_.beyond(cell, heading);
    } else {
      const int next = flood_->linked_from(spot);
      steps.push_back(static_cast<std::uint8_t>(grid_.step_of_link(spot, next)));
      cell = grid_.cell_of(next);
    }
  }
  return steps;
}

}  // namespace gridtour
