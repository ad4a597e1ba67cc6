// The floor's cells, numbered from 0, with the steps between them and the distances to goals.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "motion/traffic/errand.hpp"
#include "travel/grid/grid.hpp"

namespace gridtour::traffic {

class TrafficFloor {
 public:
  /// A distance that is past this counts as this, as does none at all.
  static constexpr int kFarthest = 65'535;
  using Exits = std::array<int, 4>;  ///< kNone where there is no step.

  TrafficFloor(const Grid& grid, const Map& map);

  [[nodiscard]] int size() const { return static_cast<int>(spots_.size()); }
  [[nodiscard]] int number_of(Cell cell) const { return numbers_[grid_.spot_of(cell)]; }
  [[nodiscard]] Cell cell_of(int number) const { return grid_.cell_of(spots_[number]); }
  [[nodiscard]] const Exits& exits(int cell) const { return exits_[cell]; }

  /// A dock holds any number of agents.
  void add_dock(int cell) { is_dock_[cell] = 1; }
  [[nodiscard]] bool is_dock(int cell) const { return is_dock_[cell] != 0; }

  /// Readies the distances to the errands' cells. Throws InputError past the limit.
  void measure(std::span<const Errand> errands, const Budget& budget);
  /// From each cell.
  [[nodiscard]] const std::uint16_t* distances_to(int goal) const {
    return fields_[field_numbers_[goal]].data();
  }
  /// When an errand would be done with nobody in the way, up to the limit on ticks.
  [[nodiscard]] int least_ticks(const Errand& errand) const;

 private:
  [[nodiscard]] std::vector<std::uint16_t> field_to(int goal) const;

  const Grid& grid_;
  std::vector<int> spots_;
  std::vector<int> numbers_;
  std::vector<Exits> exits_;
  std::vector<Exits> entries_;
  std::vector<std::uint8_t> is_dock_;
  std::vector<int> field_numbers_;
  std::vector<std::vector<std::uint16_t>> fields_;
};

}  // namespace gridtour::traffic
