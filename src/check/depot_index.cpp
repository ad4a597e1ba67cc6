#include "check/depot_index.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "check/fault.hpp"
#include "check/points.hpp"

namespace gridtour::checking {

DepotIndex::DepotIndex(const Places& places, const Reach& reach) {
  for (const int depot : places.depots) {
    if (!reach.is_usable[depot]) continue;
    const Site& site = places.sites[depot];
    entries_.push_back({places.floor ? Position(site.cell.x, site.cell.y) : *site.given, depot});
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::tie(entry.at.x, entry.at.y, entry.at.more, entry.site);
  });
  const auto coincide = [](const Entry& a, const Entry& b) { return a.at == b.at; };
  entries_.erase(std::unique(entries_.begin(), entries_.end(), coincide), entries_.end());
  for (const Entry& entry : entries_) sites_.push_back(entry.site);
  std::ranges::sort(sites_);
}

std::vector<int> DepotIndex::near(const Position& at) const {
  std::vector<int> found;
  if (entries_.empty() || axes_of(at) != axes_of(entries_.front().at)) return found;
  collect(entries_, 0, at, 0, found);
  // Twice the slack, since that is a share of the depot's coordinate and not of the stop's.
  if (found.empty()) collect(entries_, 0, at, 2 * kRoundingSlack, found);
  return found;
}

void DepotIndex::collect(std::span<const Entry> entries, std::size_t axis, const Position& at,
                         double slack, std::vector<int>& found) {
  if (axis == axes_of(at)) {
    found.push_back(entries.front().site);
    return;
  }
  const auto along = [axis](const Entry& entry) { return coordinate_of(entry.at, axis); };
  const double wanted = coordinate_of(at, axis);
  const double margin = slack * std::abs(wanted);
  auto first = std::ranges::lower_bound(entries, wanted - margin, {}, along);
  while (first != entries.end() && along(*first) <= wanted + margin) {
    const auto last = std::ranges::upper_bound(first, entries.end(), along(*first), {}, along);
    collect({first, last}, axis + 1, at, slack, found);
    first = last;
  }
}

}  // namespace gridtour::checking
