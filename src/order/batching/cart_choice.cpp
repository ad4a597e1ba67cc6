#include "order/batching/cart_choice.hpp"

#include <ClpFactorization.hpp>
#include <ClpSimplex.hpp>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace gridtour::batching {
namespace {

/// A round adds the carts that would lower the programme's value most, and solves it again. New
/// ones are sought only if the pool has few such.
constexpr int kRoundsOfASurvey = 60;
constexpr int kRoundsBeforeADive = 8;
constexpr int kRoundsForEachCart = 2;
constexpr std::size_t kMostAdded = 60;
constexpr std::size_t kFewBetter = 10;
constexpr std::size_t kCartsInTheCore = 6000;
/// A new cart is kept if its reduced cost is under this share of its length.
constexpr double kMarginOfKeeping = 0.006;
constexpr double kNoiseOfChoosing = 0.5;
constexpr double kNegligible = 1e-4;

/// The first `count` by their keys.
std::vector<int> least_of(std::vector<std::pair<double, int>> keyed, std::size_t count) {
  const auto end = keyed.begin() + static_cast<std::ptrdiff_t>(std::min(count, keyed.size()));
  std::partial_sort(keyed.begin(), end, keyed.end());
  std::vector<int> least;
  for (auto entry = keyed.begin(); entry != end; ++entry) least.push_back(entry->second);
  return least;
}

}  // namespace

CartChoice::CartChoice(const BatchProblem& problem, CartPool& pool, ExactLengths* exact,
                       Random& random)
    : problem_(problem), pool_(pool), exact_(exact), random_(random), router_(problem) {}

CartChoice::~CartChoice() = default;

void CartChoice::begin(std::span<const Cart> plan) {
  const auto orders = static_cast<int>(problem_.orders.size());
  model_ = std::make_unique<ClpSimplex>();
  model_->setLogLevel(0);
  model_->scaling(0);
  model_->setPerturbation(50);
  // Never LAPACK, whose results would depend on the processor.
  model_->factorization()->setDenseThreshold(0);
  model_->resize(orders + 1, 0);
  for (int order = 0; order < orders; ++order) model_->setRowLower(order, 1);
  is_served_.assign(orders, false);
  serve({});
  columns_.clear();
  std::vector<int> carts;
  for (const Cart& cart : plan) carts.push_back(pool_.keep(cart));
  add_columns(carts);
}

void CartChoice::add_columns(std::span<const int> carts) {
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> rows;
  std::vector<double> lengths;
  for (const int number : carts) {
    const Cart& cart = pool_.carts()[number];
    rows.insert(rows.end(), cart.orders.begin(), cart.orders.end());
    rows.push_back(static_cast<int>(problem_.orders.size()));
    starts.push_back(static_cast<CoinBigIndex>(rows.size()));
    lengths.push_back(cart.length);
    columns_.push_back(number);
  }
  model_->addColumns(static_cast<int>(carts.size()), nullptr, nullptr, lengths.data(),
                     starts.data(), rows.data(), std::vector<double>(rows.size(), 1).data());
}

/// The last row asks for as many whole carts as the rest of the load and the totes need.
void CartChoice::serve(const Cart& cart) {
  for (const int order : cart.orders) {
    is_served_[order] = true;
    model_->setRowLower(order, 0);
  }
  double by_load = 0;
  double by_totes = 0;
  for (std::size_t order = 0; order < is_served_.size(); ++order) {
    if (is_served_[order]) continue;
    by_load += static_cast<double>(problem_.orders[order].load) /
               static_cast<double>(std::max<Load>(1, problem_.capacity));
    by_totes += 1.0 * problem_.orders[order].totes / problem_.most_totes;
  }
  model_->setRowLower(static_cast<int>(is_served_.size()),
                      std::ceil(std::max(by_load, by_totes) - kNegligible));
}

double CartChoice::reduced_cost(const Cart& cart) const {
  double cost = cart.length - prices_.back();
  for (const int order : cart.orders) cost -= prices_[order];
  return cost;
}

bool CartChoice::solve(int rounds, bool sifts_pool, const Budget& budget) {
  for (std::size_t sifted = 0; !budget.spent(); --rounds) {
    budget.report();
    model_->primal();
    if (!model_->isProvenOptimal()) return false;
    prices_.assign(model_->dualRowSolution(), model_->dualRowSolution() + model_->numberRows());
    if (rounds == 0) return true;
    std::vector<std::pair<double, int>> better;
    const auto consider = [&](int number) {
      const double cost = reduced_cost(pool_.carts()[number]);
      if (cost < -kNegligible) better.emplace_back(cost, number);
    };
    for (const int number : core_) consider(number);
    for (sifted = 0; sifts_pool && sifted < pool_.carts().size(); ++sifted) {
      consider(static_cast<int>(sifted));
    }
    if (better.size() < kFewBetter && exact_ != nullptr) {
      auto number = static_cast<int>(pool_.carts().size());
      invent_carts();
      for (; number < std::ssize(pool_.carts()); ++number) {
        core_.push_back(number);
        consider(number);
      }
    }
    if (better.empty()) return true;
    add_columns(least_of(std::move(better), kMostAdded));
  }
  return false;
}

void CartChoice::invent_carts() {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (model_->primalColumnSolution()[column] > kNegligible) {
      invent_from(trimmed(pool_.carts()[columns_[column]]));
    }
  }
}

/// Tries each order in the cart, alone or in place of another.
void CartChoice::invent_from(Cart cart) {
  const double margin = kMarginOfKeeping * cart.length;
  if (!cart.orders.empty()) pool_.offer(cart);
  Cart trial;
  for (std::size_t out = 0; out <= cart.orders.size(); ++out) {
    trial.orders = cart.orders;
    if (out < cart.orders.size())
      trial.orders.erase(trial.orders.begin() + static_cast<std::ptrdiff_t>(out));
    trial.length = (*exact_)(trial.orders);
    problem_.weigh(trial);
    const Cart rest = trial;
    // One more order cannot shorten the tour, so its price must make up for this.
    const double lack = reduced_cost(rest) - margin;
    trial.orders.push_back(kNone);
    for (int order = 0; order < std::ssize(is_served_); ++order) {
      if (is_served_[order] || prices_[order] <= lack || !problem_.has_room(rest, order) ||
          std::ranges::count(cart.orders, order) > 0) {
        continue;
      }
      trial.orders.back() = order;
      trial.length = (*exact_)(trial.orders);
      if (reduced_cost(trial) >= margin) continue;
      problem_.weigh(trial);
      pool_.offer(trial);
    }
  }
}

Cart CartChoice::trimmed(Cart cart) {
  if (std::erase_if(cart.orders, [&](int order) { return is_served_[order]; }) == 0) return cart;
  std::erase_if(cart.tour, [&](const Call& call) { return is_served_[call.order]; });
  cart.length = exact_ != nullptr ? (*exact_)(cart.orders) : router_.length_of(cart.tour);
  problem_.weigh(cart);
  return cart;
}

void CartChoice::survey(std::span<const Cart> plan, const Budget& budget) {
  begin(plan);
  core_.clear();
  if (!solve(kRoundsOfASurvey, true, budget)) return;
  std::vector<std::pair<double, int>> keyed;
  for (const Cart& cart : pool_.carts()) keyed.emplace_back(reduced_cost(cart), keyed.size());
  core_ = least_of(std::move(keyed), kCartsInTheCore);
}

std::vector<Cart> CartChoice::dive(std::span<const Cart> plan, std::size_t kept,
                                   const Budget& budget) {
  begin(plan);
  std::vector<Cart> chosen(plan.begin(), plan.begin() + static_cast<std::ptrdiff_t>(kept));
  for (const Cart& cart : chosen) serve(cart);
  const std::vector<int> whole_core = core_;
  const auto is_spoilt = [&](int number) {
    return std::ranges::any_of(pool_.carts()[number].orders,
                               [&](int order) { return is_served_[order]; });
  };
  for (int rounds = kRoundsBeforeADive; std::ranges::count(is_served_, false) > 0;
       rounds = kRoundsForEachCart) {
    std::erase_if(core_, is_spoilt);
    if (!solve(rounds, false, budget)) {
      chosen.clear();
      break;
    }
    const double* shares = model_->primalColumnSolution();
    std::pair<double, int> best(0, kNone);
    const std::size_t before = chosen.size();
    const auto choose = [&](int number) {
      Cart cart = trimmed(pool_.carts()[number]);
      serve(cart);
      if (!cart.orders.empty()) chosen.push_back(std::move(cart));
    };
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const std::vector<int>& orders = pool_.carts()[columns_[column]].orders;
      const auto open =
          std::ranges::count_if(orders, [&](int order) { return !is_served_[order]; });
      if (shares[column] < kNegligible || open == 0) continue;
      const double share =
          shares[column] * static_cast<double>(open) / static_cast<double>(orders.size());
      if (share > 1 - kNegligible) choose(columns_[column]);
      best =
          std::max(best, {share * (1 + kNoiseOfChoosing * random_.fraction()), columns_[column]});
    }
    if (chosen.size() == before) choose(best.second);
  }
  core_ = whole_core;
  return chosen;
}

}  // namespace gridtour::batching
