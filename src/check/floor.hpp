#pragma once

#include <gridtour/job.hpp>

#include <optional>
#include <set>

#include "check/grid_rules.hpp"
#include "check/regions.hpp"

namespace gridtour::checking {

/// The map as a job's agents meet it.
struct Floor {
  /// The job must have a map.
  explicit Floor(const Job& job);

  [[nodiscard]] const Map& map() const { return rules.map(); }

  /// The cell that a plan names. Throws a Fault if it names none.
  [[nodiscard]] Cell cell_of(Point point) const;

  /// The nearest floor within the snap distance of a position on the map, and in one of the regions
  /// `among` if those are given. Ties go to the least y, and then to the least x.
  [[nodiscard]] std::optional<Cell> nearest(const Position& position,
                                            const std::set<int>* among = nullptr) const;

  GridRules rules;
  Regions regions;
  double snap;
};

}  // namespace gridtour::checking
