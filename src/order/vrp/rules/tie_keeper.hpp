// Keeps pairs, precedence and orders through a step, by saying where a task may go and by taking
// out those that a move has wronged. A removed task is neither placed nor left out.
#pragma once

#include <vector>

#include "order/vrp/rules/rule_state.hpp"

namespace gridtour::vrp {

/// Where its ties let a task go. Each kNone sets no limit.
struct Limits {
  int agent = kNone;
  int trip = kNone;
  int after = kNone;  ///< Stops.
  int before = kNone;
  bool is_blocked = false;  ///< It can go nowhere.
  bool is_needed = false;   ///< It cannot be left out.
};

class TieKeeper {
 public:
  explicit TieKeeper(RuleState& state)
      : state_(state), routes_(state.routes), ties_(state.problem.ties()), seen_(routes_.tasks()) {}

  /// For a first plan, a family is never split.
  Limits limits_of(int task, bool is_first_plan);

  /// Removes a task, whether it is placed or left out.
  void take(int task);
  /// Removes a task that is left out, with what it cannot be served without.
  void recall(int task);
  /// Removes the orders and families of the removed tasks, so that they can go elsewhere.
  void take_kin();
  /// Removes the task's family, unless it is large. Returns whether it did.
  bool take_family(int task);
  /// Removes the moved tasks whose ties are broken, and the other halves of all removed pairs.
  /// False if that is too many.
  bool untangle();

  /// Whether some task in one run must come before one in the run that follows it. The first is
  /// from after the stop `x` to `y`, and the second from there to `z`.
  [[nodiscard]] bool binds_runs(int x, int y, int z) const;

 private:
  [[nodiscard]] std::int64_t turn(int stop) const { return routes_.model().turns()[stop]; }
  [[nodiscard]] bool is_out_of_turn(int first, int second) const;
  [[nodiscard]] bool is_wronged(int task) const;
  /// For a family that is all removed: an agent that has little to do.
  int idlest_of_a_few();
  /// Looks through removed tasks for the placed ones that come before it, or after it.
  void follow(int task, bool forwards, Limits& limits);

  RuleState& state_;
  RuleRoutes& routes_;
  const Ties& ties_;
  Marks seen_;
  std::vector<int> stack_;
};

}  // namespace gridtour::vrp
