#pragma once

#include <gridtour/map.hpp>

#include <algorithm>
#include <cstdlib>

#include "problem/cost.hpp"

namespace gridtour {

/// The cost between two cells if there were no walls, and all floor were the cheapest kind.
struct OpenGround {
  Moves moves = Moves::four;
  Cost straight = 0;
  Cost diagonal = 0;

  /// Exact on open ground, except under `knight`; a bound everywhere.
  Cost operator()(Cell a, Cell b) const {
    const int across = std::abs(a.x - b.x);
    const int down = std::abs(a.y - b.y);
    if (moves == Moves::four) return straight * (across + down);
    const int longer = std::max(across, down);
    if (moves == Moves::knight) return straight * std::max((longer + 1) / 2, (across + down) / 3);
    return straight * longer + (diagonal - straight) * std::min(across, down);
  }
};

}  // namespace gridtour
