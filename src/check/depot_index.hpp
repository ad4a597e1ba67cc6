#pragma once

#include <span>
#include <vector>

#include "check/places.hpp"
#include "check/reach.hpp"

namespace gridtour::checking {

/// The usable depots in the order of their coordinates, so that a stop need not try them all.
class DepotIndex {
 public:
  DepotIndex(const Places& places, const Reach& reach);

  /// A site for each position that has a depot, in the job's order.
  [[nodiscard]] const std::vector<int>& sites() const { return sites_; }

  /// The depot at exactly this position, which on a map is a column and a row. Failing that, at
  /// least those that it may be a rounding of.
  [[nodiscard]] std::vector<int> near(const Position& at) const;

 private:
  struct Entry {
    Position at;
    int site = 0;
  };

  /// `entries` agree on all axes before `axis`.
  static void collect(std::span<const Entry> entries, std::size_t axis, const Position& at,
                      double slack, std::vector<int>& found);

  std::vector<Entry> entries_;
  std::vector<int> sites_;
};

}  // namespace gridtour::checking
