#include "motion/traffic/traffic_floor.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>

namespace gridtour::traffic {

TrafficFloor::TrafficFloor(const Grid& grid, const Map& map)
    : grid_(grid), numbers_(grid.spots(), kNone) {
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (!map.is_floor({x, y})) continue;
      numbers_[grid.spot_of({x, y})] = size();
      spots_.push_back(grid.spot_of({x, y}));
    }
  }
  exits_ = entries_ = std::vector<Exits>(size(), {kNone, kNone, kNone, kNone});
  is_dock_.resize(size());
  field_numbers_.assign(size(), kNone);
  for (int cell = 0; cell < size(); ++cell) {
    for (int direction = 0; direction < 4; ++direction) {
      if (!grid.can_step(spots_[cell], direction)) continue;
      const int next = numbers_[spots_[cell] + grid.offset(direction)];
      exits_[cell][direction] = next;
      entries_[next][direction] = cell;
    }
  }
}

void TrafficFloor::measure(std::span<const Errand> errands, const Budget& budget) {
  std::vector<int> goals;
  const auto want = [&](int cell) {
    if (cell == kNone || field_numbers_[cell] != kNone) return;
    field_numbers_[cell] = static_cast<int>(fields_.size() + goals.size());
    goals.push_back(cell);
  };
  for (const Errand& errand : errands) {
    for (const Call& call : std::span(errand.calls).subspan(1)) want(call.cell);
    want(errand.end);
  }
  const std::int64_t count = std::ssize(fields_) + std::ssize(goals);
  if (count * size() > limits::kTrafficDistances) {
    throw InputError(fmt::format(
        "with `avoid`, {} places on {} cells of floor are past the limit of {} for their product",
        count, size(), limits::kTrafficDistances));
  }
  fields_.resize(count);
  budget.workers->for_each(static_cast<int>(goals.size()), [&](int index, int worker) {
    if (worker == 0) budget.report();
    fields_[field_numbers_[goals[index]]] = field_to(goals[index]);
  });
}

std::vector<std::uint16_t> TrafficFloor::field_to(int goal) const {
  std::vector<std::uint16_t> field(size(), kFarthest);
  std::vector<int> queue{goal};
  queue.reserve(size());
  field[goal] = 0;
  for (std::size_t k = 0; k < queue.size() && field[queue[k]] + 1 < kFarthest; ++k) {
    for (const int next : entries_[queue[k]]) {
      if (next == kNone || field[next] != kFarthest) continue;
      field[next] = field[queue[k]] + 1;
      queue.push_back(next);
    }
  }
  return field;
}

int TrafficFloor::least_ticks(const Errand& errand) const {
  std::int64_t tick = 0;
  int here = errand.calls.front().cell;
  for (const Call& call : errand.calls) {
    if (call.cell != here) tick += distances_to(call.cell)[here];
    tick = call.ends(call.begins(static_cast<int>(std::min(tick, limits::kTicks))));
    here = call.cell;
  }
  if (errand.end != kNone) tick += distances_to(errand.end)[here];
  return static_cast<int>(std::min(tick, limits::kTicks));
}

}  // namespace gridtour::traffic
