// What an agent has to do under `avoid`, and when it does it. Cells are those of a `TrafficFloor`.
#pragma once

#include <limits>
#include <vector>

#include "base/none.hpp"

namespace gridtour::traffic {

inline constexpr int kForever = std::numeric_limits<int>::max() / 2;

/// A stay on a cell.
struct Call {
  int cell = 0;
  int service = 0;
  int earliest = 0;    ///< For its beginning,
  int held_until = 0;  ///< and for its end.

  [[nodiscard]] int begins(int arrival) const { return arrival > earliest ? arrival : earliest; }
  [[nodiscard]] int ends(int began) const {
    return began + service > held_until ? began + service : held_until;
  }
};

struct Errand {
  std::vector<Call> calls{};  ///< The first is at the start, at tick 0.
  int end = kNone;            ///< kNone: anywhere.
  int unpaid = 0;             ///< The ticks that the objective does not count.
};

struct TimedPath {
  std::vector<int> cells{};  ///< One for each tick. The agent stays on the last for ever.
  std::vector<int> steps{};  ///< When each call begins.

  [[nodiscard]] int ticks() const { return static_cast<int>(cells.size()) - 1; }
};

}  // namespace gridtour::traffic
