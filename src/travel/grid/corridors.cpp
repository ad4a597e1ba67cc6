#include "travel/grid/corridors.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/none.hpp"

namespace gridtour {
namespace {

class CorridorTracer {
 public:
  CorridorTracer(const Map& map, std::span<const Cell> cells) : map_(map) {
    for (int node = 0; node < std::ssize(cells); ++node) nodes_[map.index_of(cells[node])] = node;
  }

  std::optional<Corridors> trace(Cell depot, int most) {
    junction_at(depot);
    for (int junction = 0; junction < std::ssize(junctions_); ++junction) {
      if (junction == most) return std::nullopt;
      for (const Cell next : beside(junctions_[junction])) {
        if (!traced_.contains({map_.index_of(junctions_[junction]), map_.index_of(next)})) {
          follow(junction, next);
        }
      }
    }
    for (const Cell cell : junctions_) {
      found_.across.push_back(cell.x * map_.height() + cell.y);
      found_.down.push_back(cell.y * map_.width() + cell.x);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::vector<Cell> beside(Cell cell) const {
    std::vector<Cell> cells;
    for (const Cell step : {Cell{0, -1}, Cell{-1, 0}, Cell{1, 0}, Cell{0, 1}}) {
      const Cell next{cell.x + step.x, cell.y + step.y};
      if (map_.is_floor(next)) cells.push_back(next);
    }
    return cells;
  }

  int junction_at(Cell cell) {
    const auto [entry, is_new] =
        numbers_.try_emplace(map_.index_of(cell), static_cast<int>(junctions_.size()));
    if (is_new) junctions_.push_back(cell);
    return entry->second;
  }

  void note_stop(Cell cell, Corridor& corridor) {
    if (auto entry = nodes_.extract(map_.index_of(cell))) {
      corridor.stops.push_back({entry.mapped(), corridor.steps});
    }
  }

  void follow(int junction, Cell here) {
    Corridor corridor{.first = junction};
    Cell behind = junctions_[junction];
    note_stop(behind, corridor);
    while (true) {
      ++corridor.steps;
      note_stop(here, corridor);
      const std::vector<Cell> ways = beside(here);
      if (ways.size() != 2 || numbers_.contains(map_.index_of(here)) ||
          corridor.stops.size() == Corridor::kMostStops) {
        break;
      }
      behind = std::exchange(here, ways[0] == behind ? ways[1] : ways[0]);
    }
    corridor.last = junction_at(here);
    traced_.emplace(map_.index_of(here), map_.index_of(behind));
    found_.corridors.push_back(std::move(corridor));
  }

  const Map& map_;
  std::map<std::size_t, int> nodes_;  // Those that no corridor holds yet.
  std::vector<Cell> junctions_;
  std::map<std::size_t, int> numbers_;
  std::set<std::pair<std::size_t, std::size_t>> traced_;  // The first steps back along corridors.
  Corridors found_;
};

}  // namespace

std::optional<Corridors> corridors_of(const Map& map, std::span<const Cell> cells, int depot,
                                      int most) {
  return CorridorTracer(map, cells).trace(cells[depot], most);
}

}  // namespace gridtour
