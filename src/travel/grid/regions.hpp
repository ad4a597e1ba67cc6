// The pieces of a map's floor that steps join. Where a step leads to the next cell of a row, each
// run of floor is one item, so that the work goes by the walls and not by the cells.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace gridtour {

class Regions {
 public:
  Regions() = default;
  /// For each spot, `floor` is 0 or 1. `exits` has a bit for each of the steps' `offsets`, and is
  /// the same both ways. With `has_runs`, floor cells side by side in a row are always joined.
  Regions(std::span<const std::uint8_t> floor, std::span<const std::uint8_t> exits,
          std::span<const int> offsets, int stride, std::span<const std::pair<int, int>> links,
          bool has_runs);

  /// Of a floor spot. Regions are numbered in the order of their first spots.
  [[nodiscard]] int at(int spot) const { return regions_[run_at(spot)]; }
  [[nodiscard]] int size(int region) const { return sizes_[region]; }
  [[nodiscard]] int floor_cells() const { return floor_cells_; }
  [[nodiscard]] std::vector<int> floor_spots() const;

 private:
  [[nodiscard]] int run_at(int spot) const;

  int stride_ = 1;
  std::vector<int> firsts_;      // Each run's first spot,
  std::vector<int> ends_;        // the one after its last,
  std::vector<int> regions_;     // and its region.
  std::vector<int> row_starts_;  // Each row's first run.
  std::vector<int> sizes_;
  int floor_cells_ = 0;
};

}  // namespace gridtour
