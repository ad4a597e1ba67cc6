#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "travel/grid/tiling.hpp"

namespace gridtour {

/// As large as the map, and all 0 between users, so that a small job need not clear them.
struct StopMarks {
  explicit StopMarks(const Grid& grid) : spots(grid.spots()), tiles(Tiling(grid).count()) {}

  std::vector<std::uint8_t> spots;
  std::vector<std::uint64_t> tiles;
};

/// Where the nodes are on a grid.
class Stops {
 public:
  Stops(const Grid& grid, std::span<const Cell> cells)
      : grid_(grid), marks_(grid.searches().marks.lend(grid)), marked_spots_(marks_->spots.data()) {
    for (const Cell cell : cells) spots_.push_back(grid.spot_of(cell));
    // A table of every spot is quickest, but not worth filling for a handful of stops.
    if (size() < grid.spots() / kSpotsForEachStop) {
      for (int node = 0; node < size(); ++node) nodes_.emplace_back(spots_[node], node);
      std::ranges::sort(nodes_);
    } else {
      table_.resize(grid.spots());
      for (int node = 0; node < size(); ++node) table_[spots_[node]] = node;
    }
    toggle_marks();
  }
  Stops(const Stops&) = delete;
  Stops& operator=(const Stops&) = delete;
  ~Stops() { toggle_marks(); }

  [[nodiscard]] int size() const { return static_cast<int>(spots_.size()); }
  [[nodiscard]] const std::vector<int>& spots() const { return spots_; }
  [[nodiscard]] std::uint64_t in_tile(int tile) const { return marks_->tiles[tile]; }
  [[nodiscard]] int node_at(int spot) const {
    if (marked_spots_[spot] == 0) return kNone;
    if (!table_.empty()) return table_[spot];
    return std::ranges::lower_bound(nodes_, std::pair(spot, 0))->second;
  }

 private:
  static constexpr int kSpotsForEachStop = 256;

  void toggle_marks() {
    const Tiling tiling(grid_);
    for (const int spot : spots_) {
      const Cell cell = grid_.cell_of(spot);
      marks_->spots[spot] ^= 1;
      marks_->tiles[tiling.tile_of(cell)] ^= Tiling::bit_of(cell);
    }
  }

  const Grid& grid_;
  std::shared_ptr<StopMarks> marks_;
  const std::uint8_t* marked_spots_;
  std::vector<int> spots_;
  std::vector<std::pair<int, int>> nodes_;
  std::vector<int> table_;
};

}  // namespace gridtour
