// A binary heap on a vector. Standard libraries differ in which of several equal items comes out
// first, and one seed must give one plan under each.
#pragma once

#include <cstddef>
#include <vector>

namespace gridtour::heap {

/// Puts `item` into the hole, or into the first place above it that keeps the order.
template <class Item, class Later>
void rise(std::vector<Item>& items, std::size_t hole, const Item item, Later is_later) {
  for (std::size_t parent = 0; hole > 0 && is_later(items[parent = (hole - 1) / 2], item);) {
    items[hole] = items[parent];
    hole = parent;
  }
  items[hole] = item;
}

template <class Item, class Later>
void push(std::vector<Item>& items, const Item& item, Later is_later) {
  items.push_back(item);
  rise(items, items.size() - 1, item, is_later);
}

/// Takes out the earliest. The hole sinks to a leaf first, which halves the comparisons (Floyd).
template <class Item, class Later>
Item pop(std::vector<Item>& items, Later is_later) {
  const Item earliest = items.front();
  const Item last = items.back();
  const std::size_t size = items.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 2; child <= size; child = 2 * hole + 2) {
    if (child == size || is_later(items[child], items[child - 1])) --child;
    items[hole] = items[child];
    hole = child;
  }
  rise(items, hole, last, is_later);
  items.pop_back();
  return earliest;
}

}  // namespace gridtour::heap
