#include "travel/grid/paths.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <atomic>
#include <unordered_map>
#include <unordered_set>

#include "problem/effort.hpp"
#include "travel/grid/distance_fields.hpp"
#include "travel/grid/subgoal_paths.hpp"

namespace gridtour {
namespace {

using Leg = std::pair<Cell, Cell>;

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

void require_path_room(std::int64_t cells) {
  if (cells <= limits::kPathCells) return;
  throw InputError(
      fmt::format("the plan's path is past the limit of {} cells", limits::kPathCells));
}

}  // namespace gridtour
