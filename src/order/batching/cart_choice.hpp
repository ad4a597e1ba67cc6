// Chooses carts from a pool so that each order is on one: set covering, by diving in its linear
// programme. Where carts are priced exactly, the programme's prices also lead to new ones (column
// generation, with local search from the carts in use).
#pragma once

#include <memory>
#include <vector>

#include "order/batching/cart_router.hpp"
#include "order/batching/exact_lengths.hpp"

class ClpSimplex;

namespace gridtour::batching {

class CartChoice {
 public:
  /// `exact` is optional.
  CartChoice(const BatchProblem& problem, CartPool& pool, ExactLengths* exact, Random& random);
  ~CartChoice();

  /// Solves the programme over the whole pool, and sets aside the carts that promise most.
  void survey(std::span<const Cart> plan, const Budget& budget);
  /// Keeps the first `kept` carts of a plan, and chooses the rest one by one. Empty if the budget
  /// is spent first.
  std::vector<Cart> dive(std::span<const Cart> plan, std::size_t kept, const Budget& budget);

 private:
  void begin(std::span<const Cart> plan);
  void add_columns(std::span<const int> carts);
  /// Without the orders that are served.
  Cart trimmed(Cart cart);
  void serve(const Cart& cart);
  /// False if the budget is spent first.
  bool solve(int rounds, bool sifts_pool, const Budget& budget);
  void invent_carts();
  void invent_from(Cart cart);
  [[nodiscard]] double reduced_cost(const Cart& cart) const;

  const BatchProblem& problem_;
  CartPool& pool_;
  ExactLengths* exact_;
  Random& random_;
  CartRouter router_;
  std::unique_ptr<ClpSimplex> model_;
  std::vector<int> columns_;  // These two hold numbers in the pool.
  std::vector<int> core_;
  std::vector<bool> is_served_;
  std::vector<double> prices_;  // Of each order, and last of a cart.
};

}  // namespace gridtour::batching
