// Floor that is one cell wide, as a graph of corridors between junctions.
#pragma once

#include <vector>

namespace gridtour {

struct Corridor {
  static constexpr int kMostStops = 64;

  struct Stop {
    int node = 0;
    int steps = 0;  ///< From the junction `first`.
  };

  int first = 0;
  int last = 0;
  int steps = 0;
  std::vector<Stop> stops{};  ///< In order.
};

/// Junction 0 is the depot.
struct Corridors {
  std::vector<Corridor> corridors;
  /// Two orders of the junctions in which few corridors are likely to cross any one cut.
  std::vector<int> across;
  std::vector<int> down;
};

}  // namespace gridtour
