#pragma once

#include <memory>
#include <vector>

#include "check/grid_rules.hpp"

namespace gridtour::checking {

/// The pieces of floor that steps and links join in either direction, numbered as they are met row
/// by row.
class Regions {
 public:
  /// Floods the map, unless an earlier job on it has.
  explicit Regions(const GridRules& rules);

  /// kNone for a wall.
  [[nodiscard]] int of(Cell cell) const { return (*numbers_)[map_.index_of(cell)]; }

 private:
  Map map_;
  std::shared_ptr<const std::vector<int>> numbers_;
};

}  // namespace gridtour::checking
