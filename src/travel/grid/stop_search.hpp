#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "travel/grid/flood.hpp"
#include "travel/grid/stop_network.hpp"
#include "travel/grid/stops.hpp"
#include "travel/grid/tile_flood.hpp"

namespace gridtour {

/// Finds the stops around one, by the quickest search that suits the grid. For one thread.
class StopSearch {
 public:
  /// The network is optional.
  StopSearch(const Grid& grid, const Stops& stops, const StopNetwork* network)
      : grid_(grid), stops_(stops), network_(network) {
    if (network != nullptr) {
      on_network_.emplace(*network);
    } else if (TileFlood::suits(grid)) {
      tiles_ = TileFlood::on(grid);
    } else {
      flood_ = Flood::on(grid);
    }
  }

  /// Calls `meet(node, cost)` for the nodes around one, itself too, until it returns false or the
  /// search has covered this share of the floor. Every node that is nearer than the result was met.
  template <class Meet>
  Cost from(int node, double share, Meet&& meet) {
    const auto part_of = [&](double all) {
      return share >= 1 ? kAllCells : static_cast<std::int64_t>(share * all) + 1;
    };
    if (network_ != nullptr) {
      return by_places(*on_network_, *network_, node, part_of(network_->vertices()), meet);
    }
    const std::int64_t cells = part_of(grid_.floor_cells());
    if (tiles_) return by_tiles(stops_.spots()[node], cells, meet);
    return by_places(*flood_, stops_, node, cells, meet);
  }

 private:
  static constexpr std::int64_t kAllCells = std::numeric_limits<std::int64_t>::max();

  template <class Search, class Places, class Meet>
  static Cost by_places(Search& search, const Places& places, int source, std::int64_t left,
                        Meet& meet) {
    Cost radius = 0;
    search.from(places.spots()[source], [&](int spot, Cost cost) {
      radius = cost;
      const int node = places.node_at(spot);
      return (node == kNone || meet(node, cost)) && --left > 0;
    });
    return std::max<Cost>(0, radius - search.disorder());
  }

  template <class Meet>
  Cost by_tiles(int source, std::int64_t cells_left, Meet& meet) {
    const Cost step = grid_.open_ground().straight;
    const bool counts = cells_left != kAllCells;
    int radius = 0;
    tiles_->from(grid_.cell_of(source), [&](int tile, std::uint64_t cells, int steps) {
      radius = steps;
      for (std::uint64_t met = cells & stops_.in_tile(tile); met != 0; met &= met - 1) {
        const Cell cell = tiles_->tiling().cell_of(tile, std::countr_zero(met));
        if (!meet(stops_.node_at(grid_.spot_of(cell)), step * steps)) return false;
      }
      return !counts || (cells_left -= std::popcount(cells)) > 0;
    });
    return step * radius;
  }

  const Grid& grid_;
  const Stops& stops_;
  const StopNetwork* network_;
  std::optional<NetworkSearch> on_network_;  // Just one of the three is set.
  std::shared_ptr<TileFlood> tiles_;
  std::shared_ptr<Flood> flood_;
};

}  // namespace gridtour
