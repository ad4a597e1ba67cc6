#pragma once

#include "problem/cost.hpp"

namespace gridtour {

/// What a travel promises of its distances. Code that relies on one of these asks for it.
struct TravelProperties {
  bool symmetric = false;
  /// How much longer than a detour of two legs a direct leg's true length may be, under a
  /// benchmark's rounding; kUnreachable if there is no telling.
  Cost triangle_slack = 0;
  bool even_loops = false;  ///< A closed walk costs an even multiple of the units' granularity.
};

inline constexpr TravelProperties kTwoWay{.symmetric = true};

}  // namespace gridtour
