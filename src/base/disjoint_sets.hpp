#pragma once

#include <utility>
#include <vector>

namespace gridtour {

class DisjointSets {
 public:
  explicit DisjointSets(int size) : parents_(size, -1), count_(size) {}

  /// One more item, in a set of its own.
  void add() {
    parents_.push_back(-1);
    ++count_;
  }

  int find(int item) {
    while (parents_[item] >= 0) {
      const int parent = parents_[item];
      if (parents_[parent] < 0) return parent;
      item = parents_[item] = parents_[parent];
    }
    return item;
  }

  /// False if the two were in one set already.
  bool join(int a, int b) {
    a = find(a);
    b = find(b);
    if (a == b) return false;
    if (parents_[a] > parents_[b]) std::swap(a, b);
    parents_[a] += parents_[b];
    parents_[b] = a;
    --count_;
    return true;
  }

  [[nodiscard]] int count() const { return count_; }

 private:
  std::vector<int> parents_;  // A root holds minus the size of its set.
  int count_;
};

}  // namespace gridtour
