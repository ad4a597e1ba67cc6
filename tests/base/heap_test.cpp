#include "base/heap.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <set>

#include "base/random.hpp"

namespace gridtour {
namespace {

TEST(Heap, GivesWhatASortedSetWould) {
  Random random(1);
  std::vector<int> items;
  std::multiset<int> sorted;
  for (int step = 0; step < 5000; ++step) {
    if (items.empty() || random.below(2) == 0) {
      heap::push(items, *sorted.insert(random.below(30)), std::greater());
    } else {
      ASSERT_EQ(heap::pop(items, std::greater()), sorted.extract(sorted.begin()).value());
    }
  }
}

}  // namespace
}  // namespace gridtour
