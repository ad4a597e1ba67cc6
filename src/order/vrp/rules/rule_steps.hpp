// What rules add to the steps of the annealer (search/anneal.hpp). Requests are inserted in place
// of tasks, and one that is left out has a price: its prize, or far more than any walk.
#pragma once

#include <functional>
#include <vector>

#include "order/vrp/rules/exchange_runs.hpp"
#include "order/vrp/rules/placer.hpp"

namespace gridtour::vrp {

class RuleSteps {
 public:
  explicit RuleSteps(RuleState& state);

  void prepare(const AnnealingRun& run);
  /// Offers each request that is left out to `finish_step(ceiling)`. The result has no routes if
  /// some agent cannot keep the rules even when idle.
  AnnealingResult insert_left_out(const Budget& budget,
                                  const std::function<void(Cost)>& finish_step);
  /// Adapts the prices, as a cooling's progress moves on.
  void steer(double before, double progress);
  /// How long a leg is now, as a share of what it was when the cooling was set.
  [[nodiscard]] double shrinkage() const;
  void set_deadline(Cost limit);
  void count_absences();
  [[nodiscard]] double strictness() const { return strictness_; }

  /// How many quick moves to try before each ruin.
  [[nodiscard]] int quick_moves() const { return quick_moves_; }
  /// False if it has changed nothing.
  bool move_quickly(Cost ceiling);

  /// Takes back some tasks that are left out. Returns the seed of the ruin, which may be another.
  int recall_around(int seed);
  /// Now and then removes the seed's family, in place of strings.
  bool ruin_family(int seed);
  void widen_ruin(int seed);
  bool wants_a_depot_moved() { return state_.chance(depot_move_chance_); }
  bool wants_tidying() { return run_->aim != Aim::insert && state_.chance(0.5); }
  bool untangle() { return ties_.untangle(); }

  /// The recreate step. False, with tasks still removed, once the energy would pass the ceiling.
  bool operator()(Cost ceiling);

 private:
  [[nodiscard]] std::vector<int> requests_in_first_order();
  void limit_to_the_worst();
  void offer_last_legs();
  void order_removed();
  template <class Key>
  void sort_by(std::vector<int>& tasks, Key key);
  bool drop_run(int task, Cost allowance);
  void weigh_prizes();

  RuleState& state_;
  RuleRoutes& routes_;
  const Problem& problem_;
  const AnnealingRun* run_ = nullptr;
  TieKeeper ties_;
  Placer placer_;
  ExchangeRuns exchange_;
  int quick_moves_ = 0;
  double depot_move_chance_ = 0;
  int far_legs_ = 0;
  Cost absence_price_ = 0;
  double strictness_ = 1;
  std::vector<std::pair<double, int>> keyed_;
};

}  // namespace gridtour::vrp
