// Keeps a cart's tour good as orders come and go: cheapest insertion, and then 3-opt from the legs
// that have changed. A cart is small, so every position is tried, on plain arrays.
#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "order/batching/batch_problem.hpp"

namespace gridtour::batching {

class CartRouter {
 public:
  explicit CartRouter(const BatchProblem& problem)
      : problem_(problem), legs_(problem.legs), is_awake_(legs_.size()) {}

  /// Sets `to` to the tour of `from` without up to two orders. Only its tour and length are set.
  void remove(const Cart& from, std::span<const int> orders, Cart& to) const;
  /// Gives up, with some picks missing, once the length passes `limit`.
  void insert(int order, Cart& cart, Length limit) const;
  /// Improves a tour around the legs that `old` does not have.
  void polish(Cart& cart, const Cart& old);
  /// Tries so many double bridges and reinsertions.
  void kick(Cart& cart, int kicks, Random& random);

  [[nodiscard]] Length length_of(std::span<const Call> tour) const;

 private:
  void insert(const Pick& pick, int order, Cart& cart) const;
  void wake(int point);
  bool improve_at(int point, bool backwards, Cart& cart);
  /// Joins the runs [1, j] and (j, k] of the ring anew.
  void rejoin(int j, int k, bool reverses_first, bool reverses_second, bool swaps, Cart& cart);

  const BatchProblem& problem_;
  const Legs& legs_;
  std::vector<std::uint8_t> is_awake_;
  std::vector<int> awake_;
  std::vector<int> old_nexts_ = std::vector<int>(legs_.size(), kNone);
  std::vector<Call> ring_;  // The tour with its depot, from the point that is being tried.
  std::vector<int> points_;
  std::vector<Length> afters_;
};

}  // namespace gridtour::batching
