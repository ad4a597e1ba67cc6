// The strong components of one-way floor (Tarjan, 1972). Linear time.
#pragma once

#include <memory>
#include <vector>

#include "problem/condensation.hpp"
#include "travel/grid/grid.hpp"

namespace gridtour {

class Components {
 public:
  /// Found once for each grid.
  static const Components& of(const Grid& grid);
  explicit Components(const Grid& grid);

  /// Of a floor cell.
  [[nodiscard]] int at(Cell cell) const { return components_[grid_.spot_of(cell)]; }
  [[nodiscard]] const std::shared_ptr<const Condensation>& condensation() const {
    return condensation_;
  }

 private:
  const Grid& grid_;
  std::vector<int> components_;  // For each spot.
  std::shared_ptr<const Condensation> condensation_;
};

}  // namespace gridtour
