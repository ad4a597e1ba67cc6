#pragma once

#include <algorithm>

#include "problem/cost.hpp"

namespace gridtour::vrp {

/// The cheapest of some numbered legs, found without a branch: each price carries its leg's number
/// in its low bits, so one minimum keeps both. Ties go to the lower number.
class CheapestLeg {
 public:
  static constexpr int kLegBits = 7;
  static constexpr int kMostLegs = 1 << kLegBits;
  /// Prices beyond this, either way, count as this. It leaves room to weight and to number them.
  static constexpr Cost kDearest = Cost{1} << 55;

  explicit CheapestLeg(Cost to_beat) : packed_(pack(to_beat, 0)) {}

  void offer(Cost price, int leg) { packed_ = std::min(packed_, pack(price, leg)); }
  [[nodiscard]] Cost price() const { return packed_ >> kLegBits; }
  [[nodiscard]] int leg() const { return static_cast<int>(packed_ & (kMostLegs - 1)); }

 private:
  static Cost pack(Cost price, int leg) {
    return std::max(-kDearest, std::min(price, kDearest)) * kMostLegs + leg;
  }

  Cost packed_;
};

}  // namespace gridtour::vrp
