// Weights as whole numbers, which are quicker to compare and can be sorted in linear time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace gridtour {

/// Sorts as the weight does in single precision, and then as the item.
inline std::uint64_t ranked(double weight, std::size_t item) {
  const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(weight));
  const std::uint64_t rank =
      static_cast<std::uint32_t>(bits) ^ (static_cast<std::uint32_t>(bits >> 31) | 1U << 31);
  return rank << 32 | item;
}
inline int item_of(std::uint64_t key) { return static_cast<int>(key & 0xffff'ffff); }

/// A radix sort of `ranked` keys by their weights. Ties keep their order.
inline void sort_by_rank(std::vector<std::uint64_t>& keys) {
  std::vector<std::uint64_t> sorted(keys.size());
  for (int shift = 32; shift < 64; shift += 8) {
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t key : keys) ++starts[key >> shift & 255];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t key : keys) sorted[starts[key >> shift & 255]++] = key;
    keys.swap(sorted);
  }
}

}  // namespace gridtour
