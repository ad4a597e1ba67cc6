// From a problem with orders to carts, and from carts to well-routed trips.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "compile/context.hpp"
#include "order/batching/batch_problem.hpp"
#include "problem/evaluate.hpp"

namespace gridtour {

/// Under these, a trip does not care what the other trips serve.
inline constexpr Features kBatchFeatures{
    Feature::several_agents, Feature::load,           Feature::choices, Feature::non_metric,
    Feature::one_way,        Feature::times,          Feature::ranks,   Feature::range,
    Feature::orders,         Feature::other_objective};

class BatchSetting {
 public:
  /// Null if the problem has no orders, lies in several regions, is too large for its matrix, or
  /// has carts so large that they are tours of their own.
  static std::unique_ptr<BatchSetting> of(const Context& context, const Budget& budget);
  BatchSetting(const BatchSetting&) = delete;
  BatchSetting& operator=(const BatchSetting&) = delete;
  ~BatchSetting() = default;

  [[nodiscard]] const batching::BatchProblem& batches() const { return batches_; }
  [[nodiscard]] const CostMatrix& matrix() const { return matrix_; }
  /// The cost of a length of 1 among the carts.
  [[nodiscard]] Cost unit() const { return unit_; }
  /// Lets only orders with like release and due times share a cart. False if all are alike.
  bool make_waves(int carts);
  void drop_waves() {
    for (batching::Order& order : batches_.orders) order.wave = 0;
  }

  /// With `proves`, each route is the shortest for its places where a proof is quick.
  [[nodiscard]] std::vector<Itinerary> trips_of(std::vector<batching::Cart> carts, bool proves,
                                                const Budget& budget) const;
  [[nodiscard]] Itineraries schedule(std::span<const Itinerary> trips, bool in_turn = false) const;
  /// Whether some agent could make the trip, if it began its shift at the depot.
  [[nodiscard]] bool allows(const Itinerary& trip) const;
  [[nodiscard]] Score score_of(const Itineraries& plan) const;
  /// On the total. A cart walks at least as far as any of its orders would alone, and an order
  /// takes up its share of a cart.
  [[nodiscard]] Cost bound() const;
  /// From the nearest depot and back.
  [[nodiscard]] Cost cost_of(const Itinerary& trip) const;

 private:
  /// A node, and the rank of the picks there.
  struct Point {
    int node = kNone;
    double rank = 0;
  };

  /// Lists the orders, and measures nothing yet.
  explicit BatchSetting(const Context& context);

  void list_orders();
  [[nodiscard]] bool has_huge_carts() const;
  void measure_legs();
  void find_corridors();
  [[nodiscard]] Itinerary trip_of(std::span<const batching::Call> tour) const;
  void prove(Itinerary& trip, const Budget& budget) const;

  const Context& context_;
  const Problem& problem_;
  CostMatrix matrix_{0};
  Cost unit_ = 1;
  std::vector<Neighbour> to_depots_;
  std::vector<Neighbour> from_depots_;
  std::vector<int> kinds_;  // An agent's number for each set of terms.
  std::vector<Point> points_{{}};
  batching::BatchProblem batches_{batching::Legs(0)};
};

}  // namespace gridtour
