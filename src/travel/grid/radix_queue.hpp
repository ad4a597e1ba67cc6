// A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): a priority queue in which no key is
// below the last one taken. Items with that same key cost nothing, and come out last in, first out.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "problem/cost.hpp"

namespace gridtour {

/// An `Item` has a `key`, which is a cost from 0 up.
template <class Item>
class RadixQueue {
 public:
  void clear() {
    for (; filled_ != 0; filled_ &= filled_ - 1) buckets_[std::countr_zero(filled_)].clear();
    last_ = 0;
  }

  void push(const Item& item) {
    const auto bucket = std::bit_width(static_cast<std::uint64_t>(item.key ^ last_));
    buckets_[bucket].push_back(item);
    filled_ |= std::uint64_t{1} << bucket;
  }

  /// There must be one.
  Item pop() {
    if (buckets_[0].empty()) {
      filled_ &= ~std::uint64_t{1};
      std::vector<Item>& lowest = buckets_[std::countr_zero(filled_)];
      filled_ &= filled_ - 1;
      last_ = std::ranges::min(lowest, {}, &Item::key).key;
      for (const Item& item : lowest) push(item);
      lowest.clear();
    }
    const Item item = buckets_[0].back();
    buckets_[0].pop_back();
    return item;
  }

 private:
  std::array<std::vector<Item>, 64> buckets_;  // By the highest bit that differs from the last key.
  std::uint64_t filled_ = 0;
  Cost last_ = 0;
};

}  // namespace gridtour
