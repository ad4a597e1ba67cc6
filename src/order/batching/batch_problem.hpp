// Orders to be put on carts, each of which makes one trip from the depots and back. Who pushes a
// cart, and when, is settled afterwards.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "order/batching/corridor_tours.hpp"
#include "problem/cost.hpp"

namespace gridtour::batching {

/// In units so coarse that the matrix stays in the processor's cache.
using Length = std::int32_t;

/// Between points. Point 0 stands for the nearest depot.
class Legs {
 public:
  static constexpr Length kLongest = 4000;
  static constexpr Length kForbidden = 16'000;

  explicit Legs(int size) : size_(size), entries_(static_cast<std::size_t>(size) * size) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const std::int16_t* row(int from) const {
    return &entries_[static_cast<std::size_t>(from) * size_];
  }
  Length operator()(int from, int to) const { return row(from)[to]; }
  void set(int from, int to, Length length) {
    entries_[static_cast<std::size_t>(from) * size_ + to] = static_cast<std::int16_t>(length);
  }

  bool is_symmetric = true;

 private:
  int size_;
  std::vector<std::int16_t> entries_;
};

struct Pick {
  int task = 0;
  std::vector<int> points{};  ///< Any one serves.
};

struct Order {
  std::vector<Pick> picks{};
  Load load = 0;
  int totes = 0;  ///< 0 for a task that is in no order of the job's.
  int wave = 0;   ///< Only orders of one wave share a cart.
  CorridorTours::Stops stops{};
};

/// A pick on a cart's tour.
struct Call {
  int point = 0;
  int order = kNone;
  const Pick* pick = nullptr;
};

struct Cart {
  std::vector<int> orders{};
  std::vector<Call> tour{};  ///< Without the depot.
  Length length = 0;
  Load load = 0;
  int totes = 0;
};

struct BatchProblem {
  Legs legs;
  std::vector<Order> orders{};
  Load capacity = kUnlimited;
  int most_totes = 0;
  /// Whether a tour keeps the job's other rules; unset if there are none. Any thread may ask.
  std::function<bool(std::span<const Call>)> allows{};
  /// Where set, it prices any cart exactly.
  std::optional<CorridorTours> corridors{};

  /// Sets a cart's load and totes from its orders.
  void weigh(Cart& cart) const {
    cart.load = cart.totes = 0;
    for (const int order : cart.orders) {
      cart.load = std::min(kUnlimited, cart.load + orders[order].load);
      cart.totes += orders[order].totes;
    }
  }
  [[nodiscard]] bool has_room(const Cart& cart, int number) const {
    const Order& order = orders[number];
    return cart.orders.empty() ||
           (order.load <= capacity - cart.load && cart.totes + order.totes <= most_totes &&
            order.wave == orders[cart.orders.front()].wave);
  }
};

inline std::int64_t total_of(std::span<const Cart> carts) {
  std::int64_t length = 0;
  for (const Cart& cart : carts) length += cart.length;
  return length;
}

}  // namespace gridtour::batching
