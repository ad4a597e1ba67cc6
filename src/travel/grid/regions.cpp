#include "travel/grid/regions.hpp"

#include <algorithm>
#include <cstring>

#include "base/disjoint_sets.hpp"
#include "base/none.hpp"

namespace gridtour {
namespace {

/// The first spot from `from` on, and before `end`, that has the value; else `end`.
int find_spot(std::span<const std::uint8_t> spots, int from, int end, int value) {
  const void* found = std::memchr(spots.data() + from, value, end - from);
  if (found == nullptr) return end;
  return static_cast<int>(static_cast<const std::uint8_t*>(found) - spots.data());
}

}  // namespace

Regions::Regions(std::span<const std::uint8_t> floor, std::span<const std::uint8_t> exits,
                 std::span<const int> offsets, int stride,
                 std::span<const std::pair<int, int>> links, bool has_runs)
    : stride_(stride) {
  for (int row = 0; row < std::ssize(floor); row += stride) {
    row_starts_.push_back(static_cast<int>(firsts_.size()));
    const int last = row + stride;
    for (int first = row; (first = find_spot(floor, first, last, 1)) < last; first = ends_.back()) {
      firsts_.push_back(first);
      ends_.push_back(has_runs ? find_spot(floor, first, last, 0) : first + 1);
    }
  }
  const auto runs = static_cast<int>(firsts_.size());
  row_starts_.push_back(runs);

  DisjointSets sets(runs);
  for (const auto& [from, to] : links) sets.join(run_at(from), run_at(to));
  for (int direction = 0; direction < std::ssize(offsets); ++direction) {
    const int offset = offsets[direction];
    if (offset >= (has_runs ? -1 : 0)) continue;
    // Both lists are in order, so each run meets those that this step may lead to from it.
    for (int run = 0, other = 0; run < runs;) {
      const int end = std::min(ends_[run], ends_[other] - offset);
      for (int spot = std::max(firsts_[run], firsts_[other] - offset); spot < end; ++spot) {
        if ((exits[spot] >> direction & 1U) == 0) continue;
        sets.join(run, other);
        break;
      }
      ++(end == ends_[run] ? run : other);
    }
  }

  regions_.assign(runs, kNone);
  for (int run = 0; run < runs; ++run) {
    int& region = regions_[sets.find(run)];
    if (region == kNone) {
      region = static_cast<int>(sizes_.size());
      sizes_.push_back(0);
    }
    regions_[run] = region;
    sizes_[region] += ends_[run] - firsts_[run];
    floor_cells_ += ends_[run] - firsts_[run];
  }
}

std::vector<int> Regions::floor_spots() const {
  std::vector<int> spots;
  for (std::size_t run = 0; run < firsts_.size(); ++run) {
    for (int spot = firsts_[run]; spot < ends_[run]; ++spot) spots.push_back(spot);
  }
  return spots;
}

int Regions::run_at(int spot) const {
  const auto first = firsts_.begin() + row_starts_[spot / stride_];
  const auto end = firsts_.begin() + row_starts_[spot / stride_ + 1];
  return static_cast<int>(std::upper_bound(first, end, spot) - firsts_.begin()) - 1;
}

}  // namespace gridtour
