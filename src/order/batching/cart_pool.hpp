// The good carts that a search has met, and the best choice among them that serves each order once:
// set partitioning, by diving in its linear programme.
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
  void offer(const Cart& cart) {
    constexpr std::size_t kMostCarts = 300'000;
    if (carts_.size() == kMostCarts) return;
    const auto [entry, is_new] = numbers_.try_emplace(key_of(cart.orders), carts_.size());
    if (is_new) {
      carts_.push_back(cart);
    } else if (cart.length < carts_[entry->second].length) {
      carts_[entry->second] = cart;
    }
  }
  [[nodiscard]] const std::vector<Cart>& carts() const { return carts_; }

 private:
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
  std::vector<Cart> carts_;
};

}  // namespace gridtour::batching
