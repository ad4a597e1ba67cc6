#include "travel/grid/paths.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <atomic>
#include <unordered_map>

namespace gridtour {
namespace {

using Leg = std::pair<Cell, Cell>;

class PathLayer {
 public:
  PathLayer(const Grid& grid, std::span<const Leg> legs)
      : grid_(grid), legs_(legs), paths_(legs.size()) {}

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
    constexpr std::uint8_t kFewestRays = 6;
    if (legs_.size() < kFewestRays) return {};
    std::vector<std::uint8_t> counts(grid_.spots());
    for (const auto& [from, to] : legs_) {
      if (from == to) continue;
      for (const int spot : {grid_.spot_of(from), grid_.spot_of(to)}) {
        if (counts[spot] < kFewestRays) ++counts[spot];
      }
    }
    std::vector<std::vector<int>> stars;
    std::unordered_map<int, std::size_t> numbers;
    for (int leg = 0; leg < static_cast<int>(legs_.size()); ++leg) {
      int spot = grid_.spot_of(legs_[leg].first);
      if (counts[spot] < kFewestRays) spot = grid_.spot_of(legs_[leg].second);
      if (counts[spot] < kFewestRays) continue;
      const auto [entry, is_new] = numbers.emplace(spot, stars.size());
      if (is_new) stars.push_back({spot});
      stars[entry->second].push_back(leg);
    }
    return stars;
  }

  void lay_star(std::span<const int> star) {
    const Cell centre = grid_.cell_of(star.front());
    const std::span<const int> legs = star.subspan(1);
    std::vector<Cell> far_ends;
    for (const int leg : legs) {
      far_ends.push_back(legs_[leg].first == centre ? legs_[leg].second : legs_[leg].first);
    }
    WaysBack ways(grid_);
    ways.search(centre, far_ends);
    for (std::size_t k = 0; k < legs.size(); ++k) {
      Steps steps = ways.path_from(far_ends[k]);
      if (legs_[legs[k]].first == centre) {
        std::ranges::reverse(steps);
        for (std::uint8_t& step : steps) step ^= grid_.directions() / 2;
      }
      keep(legs[k], std::move(steps));
    }
  }

  void lay_singly(int begin, int end) {
    WaysBack ways(grid_);
    for (int leg = begin; leg < end; ++leg) {
      const auto& [from, to] = legs_[leg];
      if (from == to || !paths_[leg].empty()) continue;
      ways.search(to, {&from, 1});
      keep(leg, ways.path_from(from));
    }
  }

  void keep(int leg, Steps steps) {
    if ((cells_ += static_cast<std::int64_t>(steps.size())) > limits::kPathCells) {
      throw InputError(
          fmt::format("the plan's path is past the limit of {} cells", limits::kPathCells));
    }
    paths_[leg] = std::move(steps);
  }

  const Grid& grid_;
  std::span<const Leg> legs_;
  std::vector<Steps> paths_;
  std::atomic<std::int64_t> cells_ = 0;
};

}  // namespace

std::vector<Steps> shortest_paths(const Grid& grid, std::span<const std::pair<Cell, Cell>> legs,
                                  Workers& workers) {
  return PathLayer(grid, legs).lay(workers);
}

}  // namespace gridtour
