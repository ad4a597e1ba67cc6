#pragma once

#include <optional>
#include <vector>

#include "check/grid_rules.hpp"

namespace gridtour::checking {

/// Finds shortest ways by A*. Its table is kept from job to job, for as long as they share a map.
class GridSearch {
 public:
  /// The cost of the best way between two floor cells; infinite if there is none.
  double shortest(const GridRules& rules, Cell from, Cell to);

 private:
  void prepare_for(const Map& map);
  /// No way to this cell that takes a link costs less.
  [[nodiscard]] double least_by_link(const GridRules& rules, Cell to) const;

  std::optional<Map> map_;
  double cheapest_cell_ = 1;
  std::vector<double> reached_;  ///< For each cell; infinite between searches.
};

}  // namespace gridtour::checking
