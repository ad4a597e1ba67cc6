#pragma once

#include <algorithm>
#include <functional>

namespace gridtour {

/// The first row with this key, or null. An array's iterators are pointers in some libraries only.
template <class Table, class Key, class Projection = std::identity>
const typename Table::value_type* find_row(const Table& table, const Key& key,
                                           Projection key_of = {}) {
  const auto index = std::ranges::find(table, key, key_of) - table.begin();
  return index == std::ssize(table) ? nullptr : &table[index];
}

}  // namespace gridtour
