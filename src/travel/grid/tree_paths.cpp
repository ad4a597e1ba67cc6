#include "travel/grid/tree_paths.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include "travel/grid/components.hpp"
#include "travel/grid/paths.hpp"

namespace gridtour {
namespace {

/// The ways to a hub. Many pass the same cells, so each cell's step is worked out once.
class WayTree {
 public:
  explicit WayTree(const Grid& grid) : grid_(grid), ways_(grid), steps_(grid.spots(), kNone) {}

  /// The ways must share no cell with those to an earlier hub.
  void search(Cell hub, std::span<const Cell> ends) {
    hub_ = grid_.spot_of(hub);
    ways_.search(hub, ends);
  }

  Steps path_from(Cell cell) {
    Steps path;
    int step = 0;
    for (int spot = grid_.spot_of(cell); spot != hub_; spot = grid_.follow(spot, step).node) {
      if (steps_[spot] == kNone) {
        steps_[spot] = static_cast<std::int16_t>(ways_.step_from(grid_.cell_of(spot), step));
      }
      step = steps_[spot];
      path.push_back(static_cast<std::uint8_t>(step));
    }
    return path;
  }

 private:
  const Grid& grid_;
  WaysBack ways_;
  std::vector<std::int16_t> steps_;  // For each spot.
  int hub_ = kNone;
};

/// Two ways to a hub, less their shared end.
class TwoWayPaths {
 public:
  explicit TwoWayPaths(const Grid& grid) : grid_(grid), tree_(grid) {}

  void search(Cell hub, std::span<const Cell> ends) { tree_.search(hub, ends); }

  Steps path(Cell from, Cell to) {
    Steps steps = tree_.path_from(from);
    Steps onward = tree_.path_from(to);
    const auto shared = std::mismatch(steps.rbegin(), steps.rend(), onward.rbegin(), onward.rend());
    steps.erase(shared.first.base(), steps.end());
    onward.erase(shared.second.base(), onward.end());
    onward = walked_back(grid_, to, std::move(onward));
    steps.insert(steps.end(), onward.begin(), onward.end());
    return steps;
  }

 private:
  const Grid& grid_;
  WayTree tree_;
};

/// Among arrows or links: the way to a hub and the way on from it, joined where they first meet.
class HubPaths {
 public:
  explicit HubPaths(const Grid& grid)
      : grid_(grid), inward_(grid), outward_(grid.backward()), steps_left_(grid.spots(), kNone) {}

  /// The ends must be in the hub's strong component.
  void search(Cell hub, std::span<const Cell> ends) {
    inward_.search(hub, ends);
    outward_.search(hub, ends);
  }

  Steps path(Cell from, Cell to) {
    const Grid& backward = grid_.backward();
    Steps onward = outward_.path_from(to);
    std::vector<int> spots{grid_.spot_of(to)};
    for (const int step : onward) spots.push_back(backward.follow(spots.back(), step).node);
    for (int k = 0; k < std::ssize(spots); ++k) steps_left_[spots[k]] = k;
    Steps steps = inward_.path_from(from);
    int spot = grid_.spot_of(from);
    std::size_t taken = 0;
    while (steps_left_[spot] == kNone) spot = grid_.follow(spot, steps[taken++]).node;
    steps.resize(taken);
    onward.resize(steps_left_[spot]);
    for (const int passed : spots) steps_left_[passed] = kNone;
    onward = walked_back(backward, to, std::move(onward));
    steps.insert(steps.end(), onward.begin(), onward.end());
    return steps;
  }

 private:
  const Grid& grid_;
  WayTree inward_;
  WayTree outward_;
  std::vector<int> steps_left_;  // For each spot on the way on from the hub.
};

}  // namespace

void add_tree_paths(const Grid& grid, std::span<const std::pair<Cell, Cell>> legs,
                    std::vector<Steps>& paths) {
  std::int64_t cells = 0;
  for (const Steps& steps : paths) cells += std::ssize(steps);
  const auto keep = [&](int leg, Steps steps) {
    require_path_room(cells += std::ssize(steps));
    paths[leg] = std::move(steps);
  };
  const auto piece_of = [&](Cell cell) {
    return grid.is_regular() ? grid.region(cell) : Components::of(grid).at(cell);
  };
  WaysBack ways(grid);
  std::map<int, std::vector<int>> missing;  // By piece.
  for (int leg = 0; leg < std::ssize(legs); ++leg) {
    const auto& [from, to] = legs[leg];
    if (from == to || !paths[leg].empty()) continue;
    if (piece_of(from) == piece_of(to)) {
      missing[piece_of(from)].push_back(leg);
    } else {  // There is no way back, so no hub serves both ends.
      ways.search(to, {&from, 1});
      keep(leg, ways.path_from(from));
    }
  }
  const auto fill = [&](auto&& layer) {
    for (const auto& [piece, numbers] : missing) {
      std::vector<Cell> ends;
      for (const int leg : numbers) ends.insert(ends.end(), {legs[leg].first, legs[leg].second});
      const Cell hub = std::ranges::min(ends, {}, [&](Cell cell) {
        return std::abs(2 * cell.x - grid.width()) + std::abs(2 * cell.y - grid.height());
      });
      layer.search(hub, ends);
      for (const int leg : numbers) keep(leg, layer.path(legs[leg].first, legs[leg].second));
    }
  };
  grid.is_regular() ? fill(TwoWayPaths(grid)) : fill(HubPaths(grid));
}

}  // namespace gridtour
