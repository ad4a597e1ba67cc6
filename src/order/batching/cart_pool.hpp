// The carts that a search has met, each with the best length that it has had.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "order/batching/batch_problem.hpp"

namespace gridtour::batching {

/// The same for the same orders, in any sequence.
inline std::uint64_t key_of(std::span<const int> orders) {
  std::uint64_t key = 0;
  for (const int order : orders) key += Random::mix(static_cast<std::uint64_t>(order) + 1);
  return key;
}

class CartPool {
 public:
  /// Returns its number.
  int keep(const Cart& cart) {
    const auto [entry, is_new] = numbers_.try_emplace(key_of(cart.orders), carts_.size());
    if (is_new) {
      carts_.push_back(cart);
      calls_ += cart.tour.size();
    } else if (cart.length < carts_[entry->second].length) {
      carts_[entry->second] = cart;
    }
    return entry->second;
  }
  /// Keeps it, if there is room.
  void offer(const Cart& cart) {
    if (carts_.size() < kMostCarts && calls_ < kMostCalls) keep(cart);
  }
  [[nodiscard]] const std::vector<Cart>& carts() const { return carts_; }

 private:
  static constexpr std::size_t kMostCarts = 300'000;
  static constexpr std::size_t kMostCalls = 3'000'000;

  std::unordered_map<std::uint64_t, int> numbers_;
  std::size_t calls_ = 0;
  std::vector<Cart> carts_;
};

}  // namespace gridtour::batching
