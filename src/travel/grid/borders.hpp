// The borders between the stops' Voronoi regions. The minimum spanning tree of all stop-to-stop
// distances lies among the edges between neighbouring regions (Mehlhorn, 1988). That still holds
// with penalties, if each search starts at its stop's penalty, and a stop whose own place is taken
// by another is joined to that one.
#pragma once

#include <span>
#include <vector>

#include "problem/distances.hpp"
#include "travel/grid/flood.hpp"
#include "travel/grid/stop_network.hpp"

namespace gridtour {

/// The shortest walk from one stop to another that stays within their two regions.
struct Crossing {
  Edge edge;
  int spot = 0;           ///< Among cells: where it leaves the region of `edge.a`,
  int direction = kNone;  ///< and by which step.
};

class Borders {
 public:
  /// Runs the search from all stops, whose spots must be distinct. Steps are then to be offered.
  template <class Search>
  Borders(Search& search, std::span<const int> stops, std::span<const Cost> penalties)
      : starts_(penalties.begin(), penalties.end()), heads_(stops.size(), kNone) {
    search.label_from(sources_at(stops));
    for (int node = 0; node < std::ssize(stops); ++node) {
      const int owner = search.label(stops[node]);
      if (owner != node) offer({{node, owner, search.cost(stops[node]) + starts_[node]}});
    }
  }

  /// The edge's cost includes where the searches from both of its ends began.
  void offer(Crossing crossing);

  [[nodiscard]] const std::vector<Crossing>& crossings() const { return crossings_; }
  /// The crossings of a minimum spanning forest under the penalties.
  [[nodiscard]] std::vector<Crossing> spanning_tree() const;
  /// The nodes of one region, depth first along that forest.
  [[nodiscard]] std::vector<int> preorder(int root) const;

 private:
  std::vector<Flood::Source> sources_at(std::span<const int> stops);

  std::vector<Cost> starts_;  // The penalties, shifted so that none is negative.
  std::vector<Crossing> crossings_;
  // Each stop chains its crossings to higher stops. It has few, so a look-up is a short walk.
  std::vector<int> heads_;
  std::vector<int> nexts_;
};

Borders borders_on(const StopNetwork& network, std::span<const Cost> penalties);

}  // namespace gridtour
