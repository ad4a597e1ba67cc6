#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace gridtour {

/// SplitMix64 (Steele, Lea and Flood, 2014). Our own, so that seeds survive a change of library.
class Random {
 public:
  /// Each `stream` of a seed is a sequence of its own.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }
  /// From 0 to count - 1.
  int below(std::int64_t count) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
  }
  template <class Range>
  auto pick(const Range& range) {
    return range[below(static_cast<std::int64_t>(range.size()))];
  }
  /// In [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (auto left = static_cast<std::int64_t>(items.size()); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace gridtour
