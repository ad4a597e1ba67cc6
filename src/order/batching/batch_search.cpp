#include "order/batching/batch_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "order/batching/cart_annealer.hpp"
#include "order/batching/cart_choice.hpp"
#include "order/batching/first_carts.hpp"
#include "problem/effort.hpp"

namespace gridtour::batching {
namespace {

// Temperatures are in the length for each order.
constexpr double kHottestOfMany = 0.14;
constexpr double kColdestOfMany = 0.025;
constexpr double kHottestOfFew = 0.1;
constexpr double kHottestMending = 0.06;
constexpr double kColdestOfFew = 0.015;

constexpr int kFewOrders = 130;
/// Each has a pool of its own.
constexpr int kMostLanesOfFew = 4;
constexpr int kUsualCartsInAPart = 700;
constexpr int kRoundsOfParts = 60;

constexpr double kExactShareOfCooling = 0.15;
constexpr int kDivesForASurvey = 20;
/// Later dives keep a part of the best plan.
constexpr int kWholeDives = 5;
constexpr double kMostShareKept = 0.7;
constexpr int kCartsMended = 7;
constexpr double kExactMendingSteps = 20'000;

/// Without a deadline the work is always divided as if for this many threads.
constexpr int kCountedCartLanes = 2;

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
      is_large() ? cool_in_parts() : search_in_lanes();
    }
    return std::move(carts_);
  }

 private:
  [[nodiscard]] bool is_large() const {
    return !problem_.corridors && std::ssize(problem_.orders) > kFewOrders;
  }

  /// `whole` turns the length that the worker reports into that of all the carts.
  template <class Whole>
  [[nodiscard]] Budget for_worker(Budget budget, int worker, std::uint64_t seed,
                                  Whole whole) const {
    budget.seed = seed;
    budget.listener = nullptr;
    if (worker != 0 || !budget_.listener) return budget;
    budget.listener = [this, whole](Budget::Figure length, Budget::Figure /*bound*/) {
      budget_.report(length ? Budget::Figure(whole(*length)) : length);
    };
    return budget;
  }

  void cool_in_parts() {
    const auto parts = std::max<int>(
        1, std::min<int>(std::ssize(carts_) / 100,
                         lanes_ * (1 + std::ssize(carts_) / (kUsualCartsInAPart * lanes_))));
    const int rounds = parts == 1 ? 1 : kRoundsOfParts;
    const auto temperature = [&](int round) {
      return unit_ * kHottestOfMany *
             std::pow(kColdestOfMany / kHottestOfMany, 1.0 * round / rounds);
    };
    for (int round = 0; round < rounds && !budget_.spent(); ++round) {
      const Budget budget = budget_.share(1.0 / (rounds - round));
      const std::int64_t total = total_of(carts_);
      std::vector<std::vector<Cart>> shares = cut(parts);
      const std::uint64_t seed = random_.next();
      budget_.workers->for_each(parts, [&](int part, int worker) {
        const int turns_left = (parts - 1) / lanes_ - part / lanes_ + 1;
        const auto whole = [rest = total - total_of(shares[part])](auto own) { return rest + own; };
        const CartRun run{temperature(round), temperature(round + 1), steps_ / rounds / parts,
                          for_worker(budget.share(1.0 / turns_left), worker, seed + part, whole)};
        shares[part] = CartAnnealer(problem_, zones_, std::move(shares[part]), run).anneal();
      });
      for (std::vector<Cart>& share : shares) std::ranges::move(share, std::back_inserter(carts_));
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

  /// Annealing fills a pool. Then dives in it alternate with gentle coolings of what they chose
  /// last, which is their weak part.
  [[nodiscard]] std::vector<Cart> cool_and_choose(const Budget& budget) const {
    std::optional<ExactLengths> exact;
    if (problem_.corridors) exact.emplace(problem_, *problem_.corridors);
    CartPool pool;
    Random random(budget.seed);
    const auto anneal = [&](std::vector<Cart> carts, double heat, double steps, Budget own) {
      own.seed = random.next();
      const CartRun run{unit_ * heat, unit_ * kColdestOfFew,     steps,
                        own,          exact ? &*exact : nullptr, &pool};
      return CartAnnealer(problem_, zones_, std::move(carts), run).anneal();
    };
    const double steps = steps_ / lanes_;
#ifdef GRIDTOUR_WITHOUT_CLP
    return anneal(carts_, kHottestOfFew, steps, budget);
#else
    std::vector<Cart> best =
        anneal(carts_, kHottestOfFew, steps / 2, budget.share(exact ? kExactShareOfCooling : 0.6));
    CartChoice choice(problem_, pool, exact ? &*exact : nullptr, random);
    const int dives = std::max(1, static_cast<int>(steps / effort::kCartStepsForADive));
    for (int dive = 0; budget.deadline ? !budget.spent() : dive < dives; ++dive) {
      if (dive % kDivesForASurvey == 0) choice.survey(best, budget.share(0.5));
      random.shuffle(best);
      const auto count = static_cast<double>(best.size());
      const auto kept = static_cast<std::size_t>(
          dive < kWholeDives ? 0 : kMostShareKept * random.fraction() * count);
      std::vector<Cart> plan = choice.dive(best, kept, budget);
      if (plan.empty()) continue;
      const auto weak = plan.end() - std::min<std::ptrdiff_t>(std::ssize(plan), kCartsMended);
      Budget counted = budget.quiet();
      counted.deadline.reset();
      std::vector<Cart> mended = anneal({weak, plan.end()}, kHottestMending,
                                        kExactMendingSteps / (exact ? 1 : 8), counted);
      plan.erase(weak, plan.end());
      plan.insert(plan.end(), mended.begin(), mended.end());
      if (total_of(plan) <= total_of(best)) best = std::move(plan);
      budget.report(total_of(best));
    }
    return best;
#endif
  }

  void search_in_lanes() {
    const std::uint64_t seed = random_.next();
    std::vector<std::vector<Cart>> results(std::min(lanes_, kMostLanesOfFew));
    std::int64_t least = total_of(carts_);
    const auto whole = [&least](std::int64_t own) { return least = std::min(least, own); };
    budget_.workers->for_each(static_cast<int>(results.size()), [&](int lane, int worker) {
      results[lane] = cool_and_choose(for_worker(budget_, worker, seed + lane, whole));
    });
    carts_ = std::move(*std::ranges::min_element(results, {}, total_of));
    if (!problem_.corridors) return;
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
