#include "order/batching/batch_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/tune.hpp"
#include "order/batching/cart_annealer.hpp"
#include "order/batching/first_carts.hpp"
#include "problem/effort.hpp"

namespace gridtour::batching {
namespace {

/// Without a deadline the work is always divided as if for this many threads.
constexpr int kCountedCartLanes = 2;

std::int64_t total_of(std::span<const Cart> carts) {
  std::int64_t length = 0;
  for (const Cart& cart : carts) length += cart.length;
  return length;
}

class BatchSearch {
 public:
  BatchSearch(const BatchProblem& problem, double effort, const Budget& budget)
      : problem_(problem),
        budget_(budget),
        zones_(problem),
        random_(budget.seed),
        lanes_(budget.deadline ? budget.workers->count() : kCountedCartLanes),
        steps_(effort * effort::usual_cart_steps(std::ssize(problem.orders))),
        carts_(seeded_carts(problem, zones_, budget)),
        unit_(1 +
              static_cast<double>(total_of(carts_)) / static_cast<double>(problem.orders.size())) {}

  std::vector<Cart> run() {
    if (problem_.orders.size() > 1) {
      std::ssize(carts_) > T("GUIDED", 60) && !problem_.corridors ? cool_in_parts()
                                                                  : cool_repeatedly();
    }
    return std::move(carts_);
  }

 private:
  [[nodiscard]] Budget for_worker(Budget budget, int worker, std::uint64_t seed) const {
    budget.seed = seed;
    if (worker != 0) budget.listener = nullptr;
    return budget;
  }

  void cool_in_parts() {
    const auto parts = std::max<int>(
        1, std::min<int>(std::ssize(carts_) / 100,
                         lanes_ * (1 + std::ssize(carts_) / int(T("PART", 700) * lanes_))));
    const int rounds = parts == 1 ? 1 : T("ROUNDS", 60);
    const auto temperature = [&](int round) {
      return unit_ * T("CHOT", 0.06) *
             std::pow(T("CCOLD", 0.012) / T("CHOT", 0.06), 1.0 * round / rounds);
    };
    for (int round = 0; round < rounds && !budget_.spent(); ++round) {
      const Budget budget = budget_.share(1.0 / (rounds - round));
      std::vector<std::vector<Cart>> shares = cut(parts);
      const std::uint64_t seed = random_.next();
      budget_.workers->for_each(parts, [&](int part, int worker) {
        const int turns_left = (parts - 1) / lanes_ - part / lanes_ + 1;
        const CartRun run{temperature(round), temperature(round + 1), steps_ / rounds / parts,
                          for_worker(budget.share(1.0 / turns_left), worker, seed + part)};
        shares[part] = CartAnnealer(problem_, zones_, std::move(shares[part]), run).anneal();
      });
      for (std::vector<Cart>& share : shares) std::ranges::move(share, std::back_inserter(carts_));
      if (T("LOG", 0))
        fprintf(stderr, "round %d T %.2f len %ld\n", round, temperature(round),
                total_of(carts_));  // TUNE
    }
  }

  /// Takes the carts, in an order that suits their wave and how near they pass two random points.
  std::vector<std::vector<Cart>> cut(int parts) {
    random_.shuffle(carts_);
    const std::int16_t* here = problem_.legs.row(random_.below(problem_.legs.size()));
    const std::int16_t* there = problem_.legs.row(random_.below(problem_.legs.size()));
    std::vector<std::tuple<int, Length, std::size_t>> keys;
    for (const Cart& cart : carts_) {
      Length to_here = Legs::kForbidden;
      Length to_there = Legs::kForbidden;
      for (const Call& call : cart.tour) {
        to_here = std::min<Length>(to_here, here[call.point]);
        to_there = std::min<Length>(to_there, there[call.point]);
      }
      keys.emplace_back(problem_.orders[cart.orders.front()].wave, to_here - to_there, keys.size());
    }
    std::ranges::sort(keys);
    std::vector<std::vector<Cart>> shares(parts);
    for (std::size_t k = 0; k < keys.size(); ++k) {
      shares[k * parts / keys.size()].push_back(std::move(carts_[std::get<2>(keys[k])]));
    }
    carts_.clear();
    for (std::vector<Cart>& share : shares) random_.shuffle(share);
    return shares;
  }

  void cool_repeatedly() {
    const bool is_exact = problem_.corridors.has_value();
    const int coolings = T("COOLINGS", 3);
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (int left = coolings; left > 0 && !budget_.spent(); --left) {
      const Budget budget = budget_.share(1.0 / left);
      const std::uint64_t seed = random_.next();
      std::vector<std::vector<Cart>> results(lanes_);
      budget_.workers->for_each(lanes_, [&](int lane, int worker) {
        const CartRun run{unit_ * T("FHOT", 0.06), unit_ * T("FCOLD", 0.006),
                          steps_ / coolings / lanes_, for_worker(budget, worker, seed + lane),
                          is_exact};
        results[lane] = CartAnnealer(problem_, zones_, carts_, run).anneal();
      });
      for (std::vector<Cart>& result : results) {
        if (total_of(result) >= least) continue;
        least = total_of(result);
        carts_ = std::move(result);
      }
    }
    if (!is_exact) return;
    CartRouter router(problem_);
    for (Cart& cart : carts_) {
      cart.tour.clear();
      cart.length = 0;
      for (const int order : cart.orders)
        router.insert(order, cart, std::numeric_limits<Length>::max());
      router.polish(cart, {});
    }
  }

  const BatchProblem& problem_;
  const Budget& budget_;
  Zones zones_;
  Random random_;
  int lanes_;
  double steps_;
  std::vector<Cart> carts_;
  double unit_;  // Of temperature: the length for each order.
};

}  // namespace

std::vector<Cart> batch_orders(const BatchProblem& problem, double effort, const Budget& budget) {
  return BatchSearch(problem, effort, budget).run();
}

}  // namespace gridtour::batching
