#pragma once

#include <map>
#include <vector>

#include "problem/finder.hpp"
#include "travel/grid/flood.hpp"
#include "travel/grid/stops.hpp"

namespace gridtour {

/// Searches from each node that is asked about, only as far as the answer.
class GridFinder final : public Finder {
 public:
  GridFinder(const Grid& grid, const Stops& stops, std::vector<int> ranks);

  void set_load(int node, Load lightest) override;
  Neighbour nearest(int from, Load room) override;
  Cost distance(int from, int to) override;

 private:
  /// For a node that agents come back to, such as a depot: all nodes, nearest first.
  struct Ranking {
    std::vector<Neighbour> nodes;
    std::size_t emptied = 0;  // Nothing waits at so many of the first.
  };

  Ranking* ranking_of(int from);

  const Stops& stops_;
  std::vector<int> ranks_;
  std::vector<Load> loads_;
  std::vector<std::uint8_t> times_asked_;
  std::map<int, Ranking> rankings_;
  std::shared_ptr<Flood> flood_;
  Neighbour measured_{kNone, 0};  // The flood's source and radius, if `distance` ran it last.
};

}  // namespace gridtour
