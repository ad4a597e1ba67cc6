#include "travel/grid/components.hpp"

#include <algorithm>
#include <utility>

namespace gridtour {
namespace {

/// Where the first step from `step` on leads, which it then passes; kNone if there is none.
int next_exit(const Grid& grid, int spot, int& step) {
  for (; step < Grid::kFirstLink; ++step) {
    if (grid.can_step(spot, step)) return spot + grid.offset(step++);
  }
  const std::span<const Jump> jumps = grid.jumps_from(spot);
  return step - Grid::kFirstLink < std::ssize(jumps) ? jumps[step++ - Grid::kFirstLink].to : kNone;
}

/// Numbers the components so that each leads only to earlier ones, and returns how many there are.
int number_components(const Grid& grid, std::vector<int>& components) {
  struct Frame {
    int spot;
    int turn;  // Its place on the stack of spots with no component yet.
    int step = 0;
  };
  std::vector<int> lowest(grid.spots(), kNone);
  std::vector<int> open;
  std::vector<Frame> trail;
  int count = 0;
  const auto enter = [&](int spot) {
    trail.push_back({spot, lowest[spot] = static_cast<int>(open.size())});
    open.push_back(spot);
  };
  for (const int root : grid.regions().floor_spots()) {
    if (lowest[root] == kNone) enter(root);
    while (!trail.empty()) {
      const int spot = trail.back().spot;
      int next = next_exit(grid, spot, trail.back().step);
      if (next != kNone && lowest[next] == kNone) {
        enter(next);
        continue;
      }
      if (next == kNone) {
        if (const int turn = trail.back().turn; lowest[spot] == turn) {
          for (; std::ssize(open) > turn; open.pop_back()) components[open.back()] = count;
          ++count;
        }
        trail.pop_back();
        next = spot;
      }
      if (components[next] != kNone) continue;
      int& own = lowest[trail.back().spot];
      own = std::min(own, lowest[next]);
    }
  }
  return count;
}

}  // namespace

const Components& Components::of(const Grid& grid) {
  Grid::Searches& kept = grid.searches();
  std::call_once(kept.components_found,
                 [&] { kept.components = std::make_shared<const Components>(grid); });
  return *kept.components;
}

Components::Components(const Grid& grid) : grid_(grid), components_(grid.spots(), kNone) {
  const int count = number_components(grid, components_);
  for (int& component : components_) {
    if (component != kNone) component = count - 1 - component;
  }
  std::vector<std::pair<int, int>> steps;
  for (int spot = 0; spot < grid.spots(); ++spot) {
    for (int step = 0, next = 0; (next = next_exit(grid, spot, step)) != kNone;) {
      if (components_[next] != components_[spot]) {
        steps.emplace_back(components_[spot], components_[next]);
      }
    }
  }
  condensation_ = std::make_shared<const Condensation>(count, std::move(steps));
}

}  // namespace gridtour
