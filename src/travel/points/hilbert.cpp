#include "travel/points/hilbert.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace gridtour {
namespace {

constexpr int kLevels = 16;

std::uint64_t steps_along_curve(std::uint32_t x, std::uint32_t y) {
  std::uint64_t steps = 0;
  for (int level = kLevels - 1; level >= 0; --level) {
    const std::uint32_t right = x >> level & 1;
    const std::uint32_t upper = y >> level & 1;
    steps = steps << 2 | ((3 * right) ^ upper);
    // The lower quadrants are mirrored in a diagonal: masks do that with no branch.
    const std::uint32_t flip = -(right & ~upper);
    const std::uint32_t swap = (x ^ y) & (upper - 1);
    x ^= flip ^ swap;
    y ^= flip ^ swap;
  }
  return steps;
}

}  // namespace

std::vector<int> hilbert_order(const PointDistances& points) {
  std::array low{points.point(0)[0], points.point(0)[1]};
  std::array high = low;
  for (int node = 0; node < points.size(); ++node) {
    for (const int axis : {0, 1}) {
      low[axis] = std::min(low[axis], points.point(node)[axis]);
      high[axis] = std::max(high[axis], points.point(node)[axis]);
    }
  }
  const double scale =
      ((1 << kLevels) - 1) / std::max({high[0] - low[0], high[1] - low[1], 1e-200});
  std::vector<std::uint64_t> keys(points.size());
  for (int node = 0; node < points.size(); ++node) {
    const auto along = [&](int axis) {
      return static_cast<std::uint32_t>((points.point(node)[axis] - low[axis]) * scale);
    };
    keys[node] = steps_along_curve(along(0), along(1)) << 32 | node;
  }
  std::ranges::sort(keys);
  std::vector<int> order(keys.size());
  std::ranges::transform(keys, order.begin(),
                         [](std::uint64_t key) { return static_cast<int>(key & 0xffff'ffff); });
  return order;
}

}  // namespace gridtour
