// A coarse view of the floor, for guessing at once how well an order suits each of many carts. The
// points are gathered around a few centres, and each cart knows its detour to every centre.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "order/batching/batch_problem.hpp"

namespace gridtour::batching {

class Zones {
 public:
  static constexpr int kCount = 256;
  using Detours = std::array<std::int16_t, kCount>;

  explicit Zones(const BatchProblem& problem);

  /// Those of an order's picks, once each.
  [[nodiscard]] std::span<const std::uint8_t> of(int order) const {
    return {zones_.data() + starts_[order], zones_.data() + starts_[order + 1]};
  }
  [[nodiscard]] Detours detours_from(std::span<const Call> tour) const;
  /// About what an order adds to a tour.
  [[nodiscard]] Length detour(const Detours& detours, int order) const {
    Length sum = 0;
    for (const std::uint8_t zone : of(order)) sum += detours[zone];
    return sum;
  }

 private:
  const Legs& legs_;
  std::vector<Detours> to_centres_;  // For each point.
  std::vector<Detours> from_centres_;
  std::vector<std::uint8_t> zones_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace gridtour::batching
