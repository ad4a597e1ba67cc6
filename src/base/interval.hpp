#pragma once

#include <cstddef>
#include <iterator>

namespace gridtour {

/// The numbers from `first` up to, but without, `last`. Clang 14 cannot compile libstdc++'s views.
struct Interval {
  struct Iterator {
    using value_type = int;
    using difference_type = std::ptrdiff_t;

    int operator*() const { return number; }
    Iterator& operator++() {
      ++number;
      return *this;
    }
    Iterator operator++(int) { return {number++}; }
    bool operator==(const Iterator&) const = default;

    int number = 0;
  };

  [[nodiscard]] Iterator begin() const { return {first}; }
  [[nodiscard]] Iterator end() const { return {last}; }

  int first = 0;
  int last = 0;
};

}  // namespace gridtour
