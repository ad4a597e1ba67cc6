// Seeded tasks of awkward kinds for the provers, and an oracle for them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/random.hpp"
#include "order/tsp/proof/prove.hpp"

namespace gridtour::proof::cases {

enum class Kind { kGrid, kRepeats, kReal, kArbitrary, kMostlyZero, kHugeAndTiny, kFarClusters };
inline constexpr int kKinds = 7;

inline CostMatrix random_costs(Kind kind, int size, Random& random) {
  const int side = kind == Kind::kRepeats ? 4 : kind == Kind::kGrid ? 12 : 1000;
  std::vector<std::array<int, 2>> points(size);
  for (auto& point : points) point = {random.below(side), random.below(side)};
  return CostMatrix::filled(size, [&](int a, int b) -> Cost {
    const int dx = std::abs(points[a][0] - points[b][0]);
    const int dy = std::abs(points[a][1] - points[b][1]);
    switch (kind) {
      case Kind::kGrid:
      case Kind::kRepeats:
        return Cost{256} * (dx + dy);
      case Kind::kReal:
        return static_cast<Cost>(std::hypot(dx, dy) * 0x1p34);
      case Kind::kArbitrary:
        return random.below(100);
      case Kind::kMostlyZero:
        return random.below(4) == 0 ? 0 : random.below(3);
      case Kind::kHugeAndTiny:
        return (Cost{1} << random.below(50)) + random.below(3);
      case Kind::kFarClusters:
        return dx + dy + (a % 3 == b % 3 ? 0 : Cost{1} << 32);
    }
    return 0;
  });
}

/// Its tour is in random order. Some have a fixed edge, a dummy node, or both.
inline ProofTask random_task(int seed, int size) {
  Random random(seed, size);
  const auto kind = static_cast<Kind>(seed % kKinds);
  ProofTask task{random_costs(kind, size, random)};
  task.tour.resize(size);
  std::iota(task.tour.begin(), task.tour.end(), 0);
  random.shuffle(task.tour);
  if (size > 1 && random.below(2) == 0) task.fixed = {task.tour[0], task.tour[1]};
  if (random.below(3) == 0) {
    for (int node = 0; node < size; ++node) task.costs.set_both_ways(task.tour[0], node, 0);
  } else if (kind == Kind::kGrid) {
    task.granularity = 512;
  }
  if (kind == Kind::kReal) task.tolerance = 5e-7;
  return task;
}

/// kUnreachable for anything but a tour that uses the fixed edge.
inline Cost price(const ProofTask& task, const std::vector<int>& tour) {
  if (!std::is_permutation(tour.begin(), tour.end(), task.tour.begin(), task.tour.end())) {
    return kUnreachable;
  }
  Cost cost = 0;
  bool allowed = !task.fixed;
  for (std::size_t i = 0; i < tour.size(); ++i) {
    const int a = tour[i];
    const int b = tour[(i + 1) % tour.size()];
    cost += task.costs(a, b);
    allowed = allowed || task.fixed == std::pair(a, b) || task.fixed == std::pair(b, a);
  }
  return allowed ? cost : kUnreachable;
}

inline Cost exhaustive_optimum(const ProofTask& task) {
  std::vector<int> tour = task.tour;
  std::sort(tour.begin(), tour.end());
  Cost best = kUnreachable;
  do {
    best = std::min(best, price(task, tour));
  } while (std::next_permutation(tour.begin() + 1, tour.end()));
  return best;
}

}  // namespace gridtour::proof::cases
