#include "check/link_table.hpp"

#include <algorithm>
#include <utility>

namespace gridtour::checking {
namespace {

std::pair<int, int> near_end_of(const LinkTable::Way& way) { return {way.here.y, way.here.x}; }

}  // namespace

LinkTable::LinkTable(std::span<const CellLink> links) {
  for (const CellLink& link : links) {
    leaving_.push_back({link.from, link.to, link.cost});
    if (link.both) leaving_.push_back({link.to, link.from, link.cost});
    has_one_way_ = has_one_way_ || !link.both;
  }
  for (const Way& way : leaving_) arriving_.push_back({way.there, way.here, way.cost});
  std::ranges::sort(leaving_, {}, near_end_of);
  std::ranges::sort(arriving_, {}, near_end_of);
}

std::span<const LinkTable::Way> LinkTable::ways_at(const std::vector<Way>& ways, Cell cell) {
  const std::pair key(cell.y, cell.x);
  return {std::ranges::lower_bound(ways, key, {}, near_end_of),
          std::ranges::upper_bound(ways, key, {}, near_end_of)};
}

std::optional<double> LinkTable::cost(Cell from, Cell to) const {
  std::optional<double> least;
  for (const Way& way : out_of(from)) {
    if (way.there == to) least = std::min(least.value_or(way.cost), way.cost);
  }
  return least;
}

}  // namespace gridtour::checking
