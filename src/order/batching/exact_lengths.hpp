// The corridors' exact length for a set of orders, remembered for when the set comes up again.
#pragma once

#include <algorithm>
#include <vector>

#include "order/batching/cart_pool.hpp"

namespace gridtour::batching {

class ExactLengths {
 public:
  ExactLengths(const BatchProblem& problem, const CorridorTours& corridors)
      : problem_(problem),
        corridors_(corridors),
        known_(std::size_t{1} << std::min<std::size_t>(kMostBits, 4 + problem.orders.size() / 2)) {}

  Length operator()(std::span<const int> orders) {
    if (orders.empty()) return 0;
    const std::uint64_t key = key_of(orders);
    Known& known = known_[key & (known_.size() - 1)];
    if (known.key == key) return known.length;
    stops_ = problem_.orders[orders.front()].stops;
    for (const int order : orders.subspan(1)) {
      const CorridorTours::Stops& more = problem_.orders[order].stops;
      for (std::size_t k = 0; k < more.size(); ++k) stops_[k] |= more[k];
    }
    known = {key, corridors_.length(stops_)};
    return known.length;
  }

 private:
  static constexpr std::size_t kMostBits = 20;

  struct Known {
    std::uint64_t key = 0;
    Length length = 0;
  };

  const BatchProblem& problem_;
  const CorridorTours& corridors_;
  std::vector<Known> known_;
  CorridorTours::Stops stops_;
};

}  // namespace gridtour::batching
