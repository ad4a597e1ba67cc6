// The stops' Voronoi regions on a map, from one search. The minimum spanning tree of all
// stop-to-stop distances lies among the edges between neighbouring regions (Mehlhorn, 1988). That
// still holds with penalties, if each search starts at its stop's penalty, and a stop whose own
// cell is taken by another is joined to that one. O(cells + n log n).
#pragma once

#include <span>
#include <vector>

#include "problem/distances.hpp"
#include "travel/grid/flood.hpp"

namespace gridtour {

/// The shortest walk from one stop to another that stays within their two regions.
struct Crossing {
  Edge edge;
  int spot = 0;           ///< Where it leaves the region of `edge.a`,
  int direction = kNone;  ///< and by which step.
};

class Voronoi {
 public:
  /// The stops' spots must be distinct.
  Voronoi(const Grid& grid, std::span<const int> stops, std::span<const Cost> penalties);

  [[nodiscard]] const std::vector<Crossing>& crossings() const { return crossings_; }
  /// The crossings of a minimum spanning forest under the penalties.
  [[nodiscard]] std::vector<Crossing> spanning_tree() const;

  /// `Travel::rough_order`. There must be no penalties, and the stops must share a region.
  [[nodiscard]] std::vector<int> rough_order(int first, int last, bool closed) const;

 private:
  void find_crossings();

  const Grid& grid_;
  std::span<const int> stops_;
  std::vector<Cost> starts_;  // The penalties, shifted so that none is negative.
  std::shared_ptr<Flood> flood_;
  std::vector<Crossing> crossings_;
};

}  // namespace gridtour
