// The stops' Voronoi regions among a map's cells, from one search. O(cells + n log n).
#pragma once

#include <span>
#include <vector>

#include "travel/grid/borders.hpp"

namespace gridtour {

class Voronoi {
 public:
  /// The stops' spots must be distinct.
  Voronoi(const Grid& grid, std::span<const int> stops, std::span<const Cost> penalties);

  [[nodiscard]] const Borders& borders() const { return borders_; }

  /// `Travel::rough_order`. There must be no penalties and no links, and the stops must share a
  /// region.
  [[nodiscard]] std::vector<int> rough_order(int first, int last, bool closed) const;

 private:
  const Grid& grid_;
  std::span<const int> stops_;
  std::shared_ptr<Flood> flood_;
  Borders borders_;
};

}  // namespace gridtour
