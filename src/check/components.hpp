#pragma once

#include <utility>
#include <vector>

#include "check/grid_rules.hpp"

namespace gridtour::checking {

/// The strongly connected components of a one-way floor, by Kosaraju's two passes, and the steps
/// between them. Linear in the cells, but for sorting those steps.
class Components {
 public:
  using Set = std::vector<bool>;

  explicit Components(const GridRules& rules);

  /// By `Map::index_of`.
  [[nodiscard]] int of(std::size_t cell) const { return numbers_[cell]; }
  [[nodiscard]] Set all() const { return Set(count_, true); }
  /// Those that can be walked to from one of these, or from which one of these can; and these.
  [[nodiscard]] Set after(std::vector<int> seeds) const { return flood(onward_, std::move(seeds)); }
  [[nodiscard]] Set before(std::vector<int> seeds) const {
    return flood(backward_, std::move(seeds));
  }

 private:
  using Steps = std::vector<std::pair<int, int>>;  ///< Sorted.

  [[nodiscard]] Set flood(const Steps& steps, std::vector<int> waiting) const;

  std::vector<int> numbers_;
  int count_ = 0;
  Steps onward_;
  Steps backward_;
};

}  // namespace gridtour::checking
