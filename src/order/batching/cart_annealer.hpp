// Simulated annealing on which orders share a cart. A step gives one order to another cart, which
// may give one or two back. Only the two carts are priced: exactly in narrow aisles, and otherwise
// by mending their tours. Among many carts, zones say which are worth a try.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "order/batching/cart_pool.hpp"
#include "order/batching/cart_router.hpp"
#include "order/batching/exact_lengths.hpp"
#include "order/batching/zones.hpp"

namespace gridtour::batching {

struct CartRun {
  double first_temperature = 1;
  double last_temperature = 1;
  double steps = 1;  ///< Ignored if the budget has a deadline.
  Budget budget{};
  ExactLengths* exact = nullptr;  ///< If set, it prices the carts, and they keep no tours.
  CartPool* pool = nullptr;  ///< It is offered each cart. Without one, zones guide the exchanges.
};

class CartAnnealer {
 public:
  CartAnnealer(const BatchProblem& problem, const Zones& zones, std::vector<Cart> carts,
               const CartRun& run);

  /// Among many carts, those that it ends with. Otherwise the best that it met.
  std::vector<Cart> anneal();

 private:
  /// The order `given` goes from one cart to another, and up to two come back.
  struct Exchange {
    int given = kNone;
    int to = kNone;
    std::array<int, 2> back{};
    std::size_t count = 0;

    [[nodiscard]] std::span<const int> taken() const { return {back.data(), count}; }
  };

  void step();
  Exchange at_random(int order);
  Exchange by_zones(int order, Length allowance);
  /// What it adds to the price of overloads; kRefused if it is not allowed.
  [[nodiscard]] double penalty_of(const Exchange& exchange) const;
  void try_exchange(const Exchange& exchange, double allowance);
  void list_orders(const Cart& cart, std::span<const int> out, std::span<const int> in,
                   Cart& trial) const;
  bool price_by_tours(const Exchange& exchange, Length limit);
  void replace(int index, Cart& trial);
  void note(int index);
  void steer_overloads();
  [[nodiscard]] Load overload(Load load) const {
    return std::max(load, problem_.capacity) - problem_.capacity;
  }

  const BatchProblem& problem_;
  const Zones& zones_;
  const CartRun& run_;
  CartRouter router_;
  Random random_;
  std::vector<Cart> carts_;
  bool is_guided_;
  std::vector<int> orders_;
  std::vector<int> cart_of_;
  double temperature_ = 1;
  std::int64_t length_ = 0;
  int overloaded_ = 0;
  double overload_price_ = 0;  // 0: none is allowed.
  std::vector<Cart> best_;
  std::int64_t best_length_ = 0;
  Cart giver_;
  Cart taker_;
  Cart without_;

  std::vector<std::int16_t> detours_;  // For each zone, of each cart.
  std::vector<Length> savings_;        // For each order, what its cart saves without it.
  std::vector<std::int16_t> guesses_;
  std::vector<int> candidates_;
};

}  // namespace gridtour::batching
