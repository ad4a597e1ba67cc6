#include "order/batching/cart_annealer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridtour::batching {
namespace {

constexpr double kRefused = std::numeric_limits<double>::infinity();
constexpr double kKickChance = 0.01;
constexpr double kNoneBack = 0.15;
constexpr double kAtMostOneBack = 0.6;

/// The price of overloads is steered so that there are none a quarter of the time.
constexpr double kRiseOfPrice = 0.003;
constexpr double kFallsForARise = 3;

constexpr std::size_t kCartsInAStretch = 32;
constexpr std::size_t kFewestStretches = 8;
/// Guesses are rough, so they are given these margins, and this noise, in temperatures.
constexpr double kMarginOfCarts = 4;
constexpr double kMarginOfExchanges = 8;
constexpr double kNoise = 3;
/// The ground that an order saves its cart may be just what the newcomer needs.
constexpr double kShareOfSaving = 0.6;

/// As shares of the tours' lengths.
constexpr double kMostSaved = 0.5;
constexpr double kGainOfPolishing = 0.03;
constexpr int kStepsBetweenChecks = 256;

}  // namespace

CartAnnealer::CartAnnealer(const BatchProblem& problem, const Zones& zones, std::vector<Cart> carts,
                           const CartRun& run)
    : problem_(problem),
      zones_(zones),
      run_(run),
      router_(problem),
      random_(run.budget.seed),
      carts_(std::move(carts)),
      is_guided_(run.pool == nullptr),
      cart_of_(problem.orders.size()),
      savings_(is_guided_ ? problem.orders.size() : 0) {
  carts_.resize(carts_.size() + 1 + carts_.size() / 200);  // More carts may walk less.
  if (is_guided_) detours_.resize(Zones::kCount * carts_.size());
  double load = 0;
  for (int index = 0; index < std::ssize(carts_); ++index) {
    Cart& cart = carts_[index];
    if (run.exact != nullptr) cart.length = (*run_.exact)(cart.orders);
    orders_.insert(orders_.end(), cart.orders.begin(), cart.orders.end());
    length_ += cart.length;
    load += static_cast<double>(cart.load);
    note(index);
  }
  best_length_ = length_;
  if (is_guided_) return;
  best_ = carts_;
  if (problem.capacity != kUnlimited && load > 0) {
    overload_price_ = 2 * static_cast<double>(1 + length_) / load;
  }
}

std::vector<Cart> CartAnnealer::anneal() {
  const Budget& budget = run_.budget;
  const double seconds = budget.seconds_left();
  for (std::int64_t steps = 0; !budget.spent(); steps += kStepsBetweenChecks) {
    const double done = budget.deadline ? 1 - budget.seconds_left() / seconds
                                        : static_cast<double>(steps) / run_.steps;
    if (!(done < 1)) break;
    temperature_ =
        run_.first_temperature * std::pow(run_.last_temperature / run_.first_temperature, done);
    steer_overloads();
    for (int k = 0; k < kStepsBetweenChecks; ++k) step();
    budget.report(is_guided_ ? length_ : best_length_);
  }
  std::vector<Cart>& result = is_guided_ ? carts_ : best_;
  std::erase_if(result, [](const Cart& cart) { return cart.orders.empty(); });
  return std::move(result);
}

void CartAnnealer::steer_overloads() {
  const double factor = 1 + kRiseOfPrice;
  if (overloaded_ > 0) {
    overload_price_ = std::min(overload_price_ * factor, 1e9);
  } else if (overload_price_ > 1e-15) {
    overload_price_ /= std::pow(factor, kFallsForARise);
  }
}

void CartAnnealer::step() {
  const double allowance = -temperature_ * std::log(1 - random_.fraction());
  const int order = random_.pick(orders_);
  if (run_.exact == nullptr && random_.fraction() < kKickChance) {
    Cart& cart = carts_[cart_of_[order]];
    length_ -= cart.length;
    router_.kick(cart, 1, random_);
    length_ += cart.length;
    return note(cart_of_[order]);
  }
  const Exchange exchange =
      is_guided_ ? by_zones(order, static_cast<Length>(allowance)) : at_random(order);
  if (exchange.to != kNone && exchange.to != cart_of_[order]) try_exchange(exchange, allowance);
}

CartAnnealer::Exchange CartAnnealer::at_random(int order) {
  Exchange exchange{order, random_.below(std::ssize(carts_))};
  const std::vector<int>& others = carts_[exchange.to].orders;
  const double draw = random_.fraction();
  if (others.empty() || draw < kNoneBack) return exchange;
  exchange.back = {random_.pick(others), random_.pick(others)};
  exchange.count = draw < kAtMostOneBack || exchange.back[0] == exchange.back[1] ? 1 : 2;
  return exchange;
}

CartAnnealer::Exchange CartAnnealer::by_zones(int order, Length allowance) {
  const std::size_t carts = carts_.size();
  guesses_.assign(carts, 0);
  for (const std::uint8_t zone : zones_.of(order)) {
    const std::int16_t* detours = &detours_[zone * carts];
    for (std::size_t k = 0; k < carts; ++k) {
      guesses_[k] = std::min<std::int16_t>(static_cast<std::int16_t>(guesses_[k] + detours[k]),
                                           Legs::kForbidden);
    }
  }
  const int own = cart_of_[order];
  guesses_[own] = Legs::kForbidden;
  // The best of each of a few stretches of the carts, from a random beginning.
  const std::size_t stretch =
      std::clamp<std::size_t>(carts / kFewestStretches, 2, kCartsInAStretch);
  candidates_.clear();
  const Length most =
      savings_[order] + allowance + static_cast<Length>(kMarginOfCarts * temperature_);
  for (std::size_t first = 0, last = 1 + random_.below(stretch); first < carts;
       first = last, last += stretch) {
    last = std::min(last, carts);
    std::int16_t least = Legs::kForbidden;
    for (std::size_t k = first; k < last; ++k) least = std::min(least, guesses_[k]);
    if (least > most || least == Legs::kForbidden) continue;
    candidates_.push_back(static_cast<int>(
        std::find(&guesses_[first], guesses_.data() + last, least) - guesses_.data()));
  }
  if (candidates_.empty()) return {};
  router_.remove(carts_[own], {&order, 1}, giver_);
  const Zones::Detours detours = zones_.detours_from(giver_.tour);
  Exchange best;
  double least = savings_[order] + allowance + kMarginOfExchanges * temperature_;
  const double noise = kNoise * temperature_;
  const auto offer = [&](const Exchange& exchange, double guess) {
    if (guess >= least || (guess += noise * random_.fraction()) >= least ||
        penalty_of(exchange) > 0)
      return;
    least = guess;
    best = exchange;
  };
  for (const int cart : candidates_) {
    offer({order, cart}, guesses_[cart]);
    for (const int other : carts_[cart].orders) {
      offer({order, cart, {other}, 1},
            guesses_[cart] + zones_.detour(detours, other) - kShareOfSaving * savings_[other]);
    }
  }
  return best;
}

double CartAnnealer::penalty_of(const Exchange& exchange) const {
  const Order& given = problem_.orders[exchange.given];
  const Cart& from = carts_[cart_of_[exchange.given]];
  const Cart& to = carts_[exchange.to];
  Load load = given.load;
  int totes = given.totes;
  for (const int order : exchange.taken()) {
    load -= problem_.orders[order].load;
    totes -= problem_.orders[order].totes;
  }
  if (from.totes - totes > problem_.most_totes || to.totes + totes > problem_.most_totes ||
      (!to.orders.empty() && problem_.orders[to.orders.front()].wave != given.wave)) {
    return kRefused;
  }
  const Load added = overload(from.load - load) + overload(to.load + load) - overload(from.load) -
                     overload(to.load);
  return added > 0 && overload_price_ == 0 ? kRefused
                                           : overload_price_ * static_cast<double>(added);
}

void CartAnnealer::list_orders(const Cart& cart, std::span<const int> out, std::span<const int> in,
                               Cart& trial) const {
  trial.orders.assign(in.begin(), in.end());
  for (const int order : cart.orders) {
    if (std::ranges::find(out, order) == out.end()) trial.orders.push_back(order);
  }
}

void CartAnnealer::try_exchange(const Exchange& exchange, double allowance) {
  const int own = cart_of_[exchange.given];
  const double limit =
      carts_[own].length + carts_[exchange.to].length + allowance - penalty_of(exchange);
  if (limit < kMostSaved * std::max(carts_[own].length, carts_[exchange.to].length)) return;
  const std::span<const int> given(&exchange.given, 1);
  if (run_.exact == nullptr && !price_by_tours(exchange, static_cast<Length>(std::min(limit, 1e9))))
    return;
  list_orders(carts_[own], given, exchange.taken(), giver_);
  list_orders(carts_[exchange.to], exchange.taken(), given, taker_);
  if (run_.exact != nullptr) {
    if ((taker_.length = (*run_.exact)(taker_.orders)) > limit) return;
    if ((giver_.length = (*run_.exact)(giver_.orders)) + taker_.length > limit) return;
  }
  replace(own, giver_);
  replace(exchange.to, taker_);
  if (is_guided_ || overloaded_ > 0 || length_ >= best_length_) return;
  best_length_ = length_;
  best_ = carts_;
}

bool CartAnnealer::price_by_tours(const Exchange& exchange, Length limit) {
  const Cart& from = carts_[cart_of_[exchange.given]];
  const Cart& to = carts_[exchange.to];
  const auto hope = static_cast<Length>(kGainOfPolishing * (from.length + to.length));
  router_.remove(from, {&exchange.given, 1}, giver_);
  router_.remove(to, exchange.taken(), taker_);
  router_.insert(exchange.given, taker_, limit + hope - giver_.length);
  for (const int order : exchange.taken())
    router_.insert(order, giver_, limit + hope - taker_.length);
  if (giver_.length + taker_.length > limit + hope) return false;
  router_.polish(taker_, to);
  if (giver_.length + taker_.length > limit + hope / 2) return false;
  router_.polish(giver_, from);
  const auto is_allowed = [&](const Cart& cart) {
    return !problem_.allows || cart.tour.empty() || problem_.allows(cart.tour);
  };
  return giver_.length + taker_.length <= limit && is_allowed(giver_) && is_allowed(taker_);
}

void CartAnnealer::replace(int index, Cart& trial) {
  Cart& cart = carts_[index];
  problem_.weigh(trial);
  length_ += trial.length - cart.length;
  overloaded_ +=
      static_cast<int>(overload(trial.load) > 0) - static_cast<int>(overload(cart.load) > 0);
  std::swap(cart, trial);
  note(index);
}

void CartAnnealer::note(int index) {
  const Cart& cart = carts_[index];
  for (const int order : cart.orders) cart_of_[order] = index;
  if (run_.pool != nullptr && !cart.orders.empty() && overload(cart.load) == 0)
    run_.pool->offer(cart);
  if (!is_guided_) return;
  const Zones::Detours detours = zones_.detours_from(cart.tour);
  for (int zone = 0; zone < Zones::kCount; ++zone) {
    detours_[zone * carts_.size() + index] = std::max<std::int16_t>(0, detours[zone]);
  }
  for (const int order : cart.orders) {
    router_.remove(cart, {&order, 1}, without_);
    savings_[order] = cart.length - without_.length;
  }
}

}  // namespace gridtour::batching
