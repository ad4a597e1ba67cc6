// A walk around the tree of cells that the spanning tree's paths make. It goes down each corridor
// once and back once, which is the shape of a good tour in a maze; local moves cannot find that
// shape from a greedy tour. Where the map has no loops, it is the optimum.
#include <algorithm>
#include <cstdint>

#include "travel/grid/voronoi.hpp"

namespace gridtour {
namespace {

/// A tree of spots, as the steps that leave each.
class CellTree {
 public:
  explicit CellTree(const Grid& grid) : grid_(grid), branches_(grid.spots()) {}

  [[nodiscard]] bool has(int spot) const { return branches_[spot] != 0; }
  void link(int spot, int direction) {
    branches_[spot] |= 1U << direction;
    branches_[spot + grid_.offset(direction)] |= 1U << opposite(direction);
  }

  /// A depth-first walk that keeps one hand on the tree. `enter(spot, cost)` comes before a spot's
  /// branches, and `leave(spot)` after them. Spots for which `is_late` holds are entered last.
  template <class IsLate, class Enter, class Leave>
  void walk(int root, IsLate&& is_late, Enter&& enter, Leave&& leave) const {
    struct Step {
      int spot;
      int direction;
      unsigned left;
      Cost cost;
    };
    std::vector<Step> trail{{root, 0, branches_[root], 0}};
    enter(root, 0);
    while (!trail.empty()) {
      Step& here = trail.back();
      if (here.left == 0) {
        leave(here.spot);
        trail.pop_back();
        continue;
      }
      do {
        here.direction = (here.direction + 1) % grid_.directions();
      } while (
          (here.left >> here.direction & 1U) == 0 ||
          (!std::has_single_bit(here.left) && is_late(here.spot + grid_.offset(here.direction))));
      here.left &= ~(1U << here.direction);
      const int next = here.spot + grid_.offset(here.direction);
      const int back = opposite(here.direction);
      const Cost cost = here.cost + grid_.step_cost(here.spot, here.direction);
      trail.push_back({next, back, branches_[next] & ~(1U << back), cost});
      enter(next, cost);
    }
  }

  [[nodiscard]] int farthest_from(int root) const {
    Neighbour farthest{root, 0};
    walk(
        root, [](int /*spot*/) { return false; },
        [&](int spot, Cost cost) {
          if (cost > farthest.cost) farthest = {spot, cost};
        },
        [](int /*spot*/) {});
    return farthest.node;
  }

  /// For each spot, whether it lies on the way between two.
  [[nodiscard]] std::vector<bool> way(int from, int to) const {
    std::vector<bool> on_way(branches_.size());
    bool found = false;
    int depth_past = 0;
    walk(
        from, [](int /*spot*/) { return false; },
        [&](int spot, Cost /*cost*/) {
          depth_past += static_cast<int>(found);
          found = found || spot == to;
        },
        [&](int spot) {
          on_way[spot] = found && depth_past == 0;
          depth_past = std::max(0, depth_past - 1);
        });
    return on_way;
  }

 private:
  [[nodiscard]] int opposite(int direction) const { return direction ^ grid_.directions() / 2; }

  const Grid& grid_;
  std::vector<std::uint8_t> branches_;
};

}  // namespace

std::vector<int> Voronoi::rough_order(int first, int last, bool closed) const {
  CellTree tree(grid_);
  const auto link_to_stop = [&](int spot, bool linked) {
    const auto leads_to_stop = [&](int direction) {
      return flood_->label(spot + grid_.offset(direction)) == flood_->label(spot) &&
             flood_->leads_back(spot, direction);
    };
    while (!linked && flood_->cost(spot) > 0) {
      const int direction = first_exit(grid_, spot, 0, leads_to_stop);
      linked = tree.has(spot + grid_.offset(direction));
      tree.link(spot, direction);
      spot += grid_.offset(direction);
    }
  };
  for (const Crossing& crossing : borders_.spanning_tree()) {
    const int beyond = crossing.spot + grid_.offset(crossing.direction);
    link_to_stop(crossing.spot, tree.has(crossing.spot));
    link_to_stop(beyond, tree.has(beyond));
    tree.link(crossing.spot, crossing.direction);
  }

  int root = stops_[std::max(first, 0)];
  std::vector<bool> walked_once(grid_.spots());
  if (!closed) {
    if (first == kNone) root = tree.farthest_from(stops_[std::max(last, 0)]);
    walked_once = tree.way(root, last == kNone ? tree.farthest_from(root) : stops_[last]);
  }

  // Every other stop along a branch is served on the way back, so that no leg is long.
  std::vector<int> order;
  bool serve_on_entry = true;
  const auto pass = [&](int spot, bool entering) {
    if (flood_->cost(spot) != 0) return;
    if (walked_once[spot] ? entering : serve_on_entry) order.push_back(flood_->label(spot));
    if (!walked_once[spot]) serve_on_entry = !serve_on_entry;
  };
  tree.walk(
      root, [&](int spot) { return static_cast<bool>(walked_once[spot]); },
      [&](int spot, Cost /*cost*/) { pass(spot, true); }, [&](int spot) { pass(spot, false); });
  return order;
}

}  // namespace gridtour
