// On a small map, the distance from every cell to a goal is kept once it has been asked for, since
// the many small jobs of a pick list ask for the same few goals. Thread-safe.
#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "travel/grid/grid.hpp"
#include "travel/grid/ways_back.hpp"

namespace gridtour {

class DistanceFields {
 public:
  /// Null unless the job has few goals, and a field for every cell would fit in a little memory.
  static const DistanceFields* of(const Grid& grid, std::size_t goals);
  explicit DistanceFields(const Grid& grid) : grid_(grid), fields_(grid.spots()) {}

  /// Between spots.
  [[nodiscard]] Cost distance(int from, int to) const {
    const std::uint32_t cost = field_of(to)[from];
    return cost == kNoWay ? kUnreachable : cost;
  }
  /// It keeps its direction where it can. There must be one.
  [[nodiscard]] Steps path(int from, int to) const;

 private:
  static constexpr std::uint32_t kNoWay = ~std::uint32_t{0};

  struct Field {
    std::once_flag is_filled;
    std::vector<std::uint32_t> costs;
  };

  const std::vector<std::uint32_t>& field_of(int goal) const;

  const Grid& grid_;
  mutable std::vector<Field> fields_;
};

}  // namespace gridtour
