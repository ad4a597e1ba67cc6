#include "order/batching/first_carts.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "order/batching/cart_router.hpp"

namespace gridtour::batching {
namespace {

/// An empty cart takes any order.
bool add(const BatchProblem& problem, CartRouter& router, Cart& cart, int number) {
  Cart fuller = cart;
  router.insert(number, fuller, std::numeric_limits<Length>::max());
  router.polish(fuller, cart);
  if (!cart.orders.empty() && problem.allows && !problem.allows(fuller.tour)) return false;
  cart = std::move(fuller);
  cart.orders.push_back(number);
  problem.weigh(cart);
  return true;
}

}  // namespace

std::vector<Cart> seeded_carts(const BatchProblem& problem, const Zones& zones,
                               const Budget& budget) {
  constexpr std::size_t kMostLookedAt = 3000;
  constexpr std::size_t kLookedAtInHaste = 50;
  constexpr int kMostRefusals = 3;
  // A large order that suits the cart is worth more than a small one, which would suit many.
  constexpr int kShareOfOwnTour = 8;
  CartRouter router(problem);
  std::vector<Length> alone;
  for (int order = 0; order < std::ssize(problem.orders); ++order) {
    Cart cart;
    router.insert(order, cart, std::numeric_limits<Length>::max());
    alone.push_back(cart.length);
  }
  std::vector<int> waiting(alone.size());  // The next seed is last.
  std::iota(waiting.begin(), waiting.end(), 0);
  std::ranges::stable_sort(
      waiting, {}, [&](int order) { return std::pair(-problem.orders[order].wave, alone[order]); });
  std::vector<Cart> carts;
  while (!waiting.empty()) {
    budget.report();
    const std::size_t most = budget.spent() ? kLookedAtInHaste : kMostLookedAt;
    Cart& cart = carts.emplace_back();
    add(problem, router, cart, waiting.back());
    waiting.pop_back();
    for (std::vector<int> refused; std::ssize(refused) < kMostRefusals;) {
      const Zones::Detours detours = zones.detours_from(cart.tour);
      std::pair<Length, std::size_t> best(std::numeric_limits<Length>::max(), waiting.size());
      for (std::size_t k = waiting.size() - std::min(most, waiting.size()); k < waiting.size();
           ++k) {
        const int order = waiting[k];
        if (!problem.has_room(cart, order) || std::ranges::count(refused, order) > 0) continue;
        best = std::min(best, {zones.detour(detours, order) - alone[order] / kShareOfOwnTour, k});
      }
      if (best.second == waiting.size()) break;
      if (add(problem, router, cart, waiting[best.second])) {
        waiting.erase(waiting.begin() + static_cast<std::ptrdiff_t>(best.second));
      } else {
        refused.push_back(waiting[best.second]);
      }
    }
  }
  return carts;
}

std::vector<Cart> carts_in_turn(const BatchProblem& problem, bool shares) {
  CartRouter router(problem);
  std::vector<Cart> carts;
  for (int order = 0; order < std::ssize(problem.orders); ++order) {
    if (!shares || carts.empty() || !problem.has_room(carts.back(), order) ||
        !add(problem, router, carts.back(), order)) {
      add(problem, router, carts.emplace_back(), order);
    }
  }
  return carts;
}

}  // namespace gridtour::batching
