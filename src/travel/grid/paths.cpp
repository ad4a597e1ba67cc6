#include "travel/grid/paths.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "problem/effort.hpp"
#include "travel/grid/components.hpp"
#include "travel/grid/distance_fields.hpp"
#include "travel/grid/subgoal_paths.hpp"

namespace gridtour {
namespace {

using Leg = std::pair<Cell, Cell>;

void require_path_room(std::int64_t cells) {
  if (cells <= limits::kPathCells) return;
  throw InputError(
      fmt::format("the plan's path is past the limit of {} cells", limits::kPathCells));
}

/// A path on a grid, as one from its end on the backward grid.
Steps walked_back(const Grid& grid, Cell from, Steps steps) {
  int spot = grid.spot_of(from);
  for (std::uint8_t& step : steps) {
    const int left = std::exchange(spot, grid.follow(spot, step).node);
    step = step < Grid::kFirstLink ? step ^ grid.directions() / 2
                                   : grid.backward().step_of_link(spot, left);
  }
  std::ranges::reverse(steps);
  return steps;
}

/// Two ways to one cell, as a way from the first's start to the second's that skips their shared
/// end.
Steps spliced(const Grid& grid, Steps first, Cell second_start, Steps second) {
  for (; !first.empty() && !second.empty() && first.back() == second.back(); second.pop_back()) {
    first.pop_back();
  }
  second = walked_back(grid, second_start, std::move(second));
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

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
    Steps onward = outward_.path_from(to);
    std::vector<int> spots{grid_.spot_of(to)};
    for (const int step : onward) spots.push_back(grid_.backward().follow(spots.back(), step).node);
    for (int k = 0; k < std::ssize(spots); ++k) steps_left_[spots[k]] = k;
    Steps steps = inward_.path_from(from);
    int spot = grid_.spot_of(from);
    std::size_t taken = 0;
    while (steps_left_[spot] == kNone) spot = grid_.follow(spot, steps[taken++]).node;
    steps.resize(taken);
    onward.resize(steps_left_[spot]);
    for (const int passed : spots) steps_left_[passed] = kNone;
    onward = walked_back(grid_.backward(), to, std::move(onward));
    steps.insert(steps.end(), onward.begin(), onward.end());
    return steps;
  }

 private:
  const Grid& grid_;
  WaysBack inward_;
  WaysBack outward_;
  std::vector<int> steps_left_;  // For each spot on the way on from the hub.
};

class PathLayer {
 public:
  PathLayer(const Grid& grid, std::span<const Leg> legs, Cutoff* cutoff)
      : grid_(grid),
        legs_(legs),
        cutoff_(grid.is_open() ? nullptr : cutoff),
        paths_(legs.size()),
        subgoals_(grid.is_open() ? nullptr : SubgoalGraph::of(grid)) {}

  std::vector<Steps> lay(Workers& workers) {
    constexpr int kChunk = 16;
    const std::vector<std::vector<int>> stars = grid_.is_open() ? decltype(stars){} : find_stars();
    workers.for_each(static_cast<int>(stars.size()),
                     [&](int star, int /*worker*/) { lay_star(stars[star]); });
    const auto count = static_cast<int>(legs_.size());
    const int chunk = std::max(kChunk, count / 256);
    workers.for_each((count + chunk - 1) / chunk, [&](int part, int /*worker*/) {
      lay_singly(part * chunk, std::min(count, (part + 1) * chunk));
    });
    return std::move(paths_);
  }

 private:
  /// A star is a cell with many legs, such as a depot: its spot, and then those legs.
  [[nodiscard]] std::vector<std::vector<int>> find_stars() const {
    const std::size_t fewest_rays = effort::fewest_rays(
        effort::flood_microseconds(grid_.floor_cells(), grid_.directions(), false),
        subgoals_ == nullptr ? 0 : subgoals_->search_microseconds());
    if (legs_.size() < fewest_rays) return {};
    std::vector<int> ends;
    for (const auto& [from, to] : legs_) {
      if (from != to) ends.insert(ends.end(), {grid_.spot_of(from), grid_.spot_of(to)});
    }
    std::ranges::sort(ends);
    std::unordered_set<int> centres;
    for (std::size_t k = 0; k + fewest_rays <= ends.size(); ++k) {
      if (ends[k] == ends[k + fewest_rays - 1]) centres.insert(ends[k]);
    }
    std::vector<std::vector<int>> stars;
    std::unordered_map<int, std::size_t> numbers;
    for (int leg = 0; leg < static_cast<int>(legs_.size()); ++leg) {
      int spot = grid_.spot_of(legs_[leg].first);
      if (!centres.contains(spot)) spot = grid_.spot_of(legs_[leg].second);
      if (!centres.contains(spot)) continue;
      const auto [entry, is_new] = numbers.emplace(spot, stars.size());
      if (is_new) stars.push_back({spot});
      stars[entry->second].push_back(leg);
    }
    return stars;
  }

  [[nodiscard]] bool is_cut_off() const { return cutoff_ != nullptr && cutoff_->is_due(); }

  /// Among arrows, the way round by a hub is long even between neighbours. So legs no longer than a
  /// few times the stops' spacing are always searched for, which takes about linear time in all.
  [[nodiscard]] bool is_always_laid(Cell from, Cell to) const {
    constexpr std::int64_t kSpacings = 4;
    const std::int64_t apart = std::abs(from.x - to.x) + std::abs(from.y - to.y);
    return !grid_.is_regular() &&
           apart * apart <= kSpacings * kSpacings * grid_.floor_cells() / std::ssize(legs_);
  }

  void lay_star(std::span<const int> star) {
    if (is_cut_off()) return;
    const Cell centre = grid_.cell_of(star.front());
    std::vector<int> inward;
    std::vector<int> outward;
    for (const int leg : star.subspan(1)) {
      const bool is_apart = legs_[leg].first == centre && !grid_.properties().symmetric;
      (is_apart ? outward : inward).push_back(leg);
    }
    lay_rays(grid_, centre, inward);
    lay_rays(grid_.backward(), centre, outward);
  }

  /// By one search for the ways to the centre on this grid.
  void lay_rays(const Grid& grid, Cell centre, std::span<const int> legs) {
    if (legs.empty()) return;
    std::vector<Cell> far_ends;
    for (const int leg : legs) {
      far_ends.push_back(legs_[leg].first == centre ? legs_[leg].second : legs_[leg].first);
    }
    WaysBack ways(grid);
    ways.search(centre, far_ends);
    for (std::size_t k = 0; k < legs.size(); ++k) {
      Steps steps = ways.path_from(far_ends[k]);
      if (legs_[legs[k]].first == centre) steps = walked_back(grid, far_ends[k], std::move(steps));
      keep(legs[k], std::move(steps));
    }
  }

  void lay_singly(int begin, int end) {
    WaysBack ways(grid_);
    std::optional<SubgoalPaths> by_corners;
    if (subgoals_ != nullptr) by_corners.emplace(grid_, *subgoals_);
    for (int leg = begin; leg < end; ++leg) {
      const auto& [from, to] = legs_[leg];
      if (from == to || !paths_[leg].empty()) continue;
      if (!is_always_laid(from, to) && is_cut_off()) continue;
      if (by_corners) {
        keep(leg, by_corners->path(from, to));
        continue;
      }
      ways.search(to, {&from, 1});
      keep(leg, ways.path_from(from));
    }
  }

  void keep(int leg, Steps steps) {
    require_path_room(cells_ += std::ssize(steps));
    paths_[leg] = std::move(steps);
  }

  const Grid& grid_;
  std::span<const Leg> legs_;
  Cutoff* cutoff_;
  std::vector<Steps> paths_;
  const SubgoalGraph* subgoals_;
  std::atomic<std::int64_t> cells_ = 0;
};

}  // namespace

std::vector<Steps> shortest_paths(const Grid& grid, std::span<const Leg> legs, Workers& workers,
                                  Cutoff* cutoff) {
  const DistanceFields* fields =
      grid.is_open() || grid.has_links() ? nullptr : DistanceFields::of(grid, legs.size());
  if (fields == nullptr) return PathLayer(grid, legs, cutoff).lay(workers);
  std::vector<Steps> paths;
  for (const auto& [from, to] : legs) {
    paths.push_back(fields->path(grid.spot_of(from), grid.spot_of(to)));
  }
  return paths;
}

Cost cost_of_path(const Grid& grid, Cell from, const Steps& steps) {
  Cost cost = 0;
  int spot = grid.spot_of(from);
  for (const int step : steps) {
    const Neighbour next = grid.follow(spot, step);
    cost += next.cost;
    spot = next.node;
  }
  return cost;
}

void add_tree_paths(const Grid& grid, std::span<const Leg> legs, std::vector<Steps>& paths) {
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
  std::optional<HubPaths> by_hub;
  if (!grid.is_regular()) by_hub.emplace(grid);
  for (const auto& [piece, numbers] : missing) {
    std::vector<Cell> ends;
    for (const int leg : numbers) ends.insert(ends.end(), {legs[leg].first, legs[leg].second});
    const Cell hub = std::ranges::min(ends, {}, [&](Cell cell) {
      return std::abs(2 * cell.x - grid.width()) + std::abs(2 * cell.y - grid.height());
    });
    by_hub ? by_hub->search(hub, ends) : ways.search(hub, ends);
    for (const int leg : numbers) {
      const auto& [from, to] = legs[leg];
      keep(leg, by_hub ? by_hub->path(from, to)
                       : spliced(grid, ways.path_from(from), to, ways.path_from(to)));
    }
  }
}

}  // namespace gridtour
