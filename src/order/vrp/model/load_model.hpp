// The route model for load alone: one number for each trip, so that no position needs a look.
#pragma once

#include <algorithm>
#include <vector>

#include "order/vrp/model/route_model.hpp"

namespace gridtour::vrp {

class LoadModel {
 public:
  static constexpr bool kJudgesPositions = false;

  struct Demand {
    Load load = 0;
    Load least_room = 0;
  };

  /// The terms may change between steps.
  LoadModel(const Problem& problem, const RouteLists& routes, const PenaltyTerms& terms)
      : problem_(problem),
        routes_(routes),
        terms_(terms),
        loads_(clipped_loads(problem)),
        rooms_(routes.trip_slots(), kUnused) {}

  void open(int trip) {
    const Trip& opened = routes_.trip(trip);
    rooms_.edit(trip) = opened.next == kNone ? kNoRoom : problem_.agents()[opened.agent].capacity;
  }
  void close(int trip) { rooms_.edit(trip) = kUnused; }
  void fill(int trip, Size change) {
    Load& room = rooms_.edit(trip);
    const Load left = room - change;
    sums_.overload += std::min(room, Load{0}) - std::min(left, Load{0});
    sums_.overloaded += static_cast<int>(left < 0) - static_cast<int>(room < 0);
    room = left;
  }
  static void touch(int /*trip*/) {}
  static void place(int /*first*/, int /*last*/) {}

  void commit() {
    rooms_.commit();
    committed_ = sums_;
  }
  void undo() {
    rooms_.undo();
    sums_ = committed_;
  }
  void save() {
    rooms_.save();
    saved_ = sums_;
  }
  void restore() {
    rooms_.restore();
    sums_ = committed_ = saved_;
  }

  [[nodiscard]] Size size(int task) const { return loads_[task]; }
  [[nodiscard]] Demand demand(Size load, Cost most_penalty) const {
    const double give = static_cast<double>(most_penalty) * (1 / terms_.weight);
    return {load, load == 0 ? kNoRoom : load - (terms_.is_allowed ? static_cast<Load>(give) : 0)};
  }
  [[nodiscard]] bool may_take(int trip, const Demand& demand) const {
    return rooms_[trip] >= demand.least_room;
  }
  [[nodiscard]] bool may_take_alone(int agent, const Demand& demand) const {
    return demand.load <= problem_.agents()[agent].capacity;
  }
  [[nodiscard]] bool may_shift(Size size, int trip, Cost most_penalty) const {
    const double most = terms_.is_allowed ? static_cast<double>(most_penalty) : 0;
    return static_cast<double>(size - rooms_[trip]) <= most / terms_.weight;
  }
  [[nodiscard]] Cost joining_penalty(int trip, const Demand& demand) const {
    return penalty_of(std::min(demand.load, std::max(Load{0}, demand.load - rooms_[trip])));
  }
  [[nodiscard]] Cost penalty() const { return penalty_of(sums_.overload); }
  [[nodiscard]] int violations() const { return sums_.overloaded; }

 private:
  /// The room of a trip that reaches no depot, and so takes only tasks with no load.
  static constexpr Load kNoRoom = -kUnlimited / 2;
  static constexpr Load kUnused = -kUnlimited;

  struct Sums {
    Load overload = 0;
    int overloaded = 0;
  };

  /// Loads cut down to what capacities can tell apart, so that no sum of them overflows.
  static std::vector<Load> clipped_loads(const Problem& problem) {
    Load largest = 0;
    for (const CompiledAgent& agent : problem.agents()) {
      if (agent.capacity != kUnlimited) largest = std::max(largest, agent.capacity);
    }
    std::vector<Load> loads = problem.loads();
    for (Load& load : loads) load = std::min(load, largest + 1);
    return loads;
  }

  [[nodiscard]] Cost penalty_of(Load overload) const {
    return static_cast<Cost>(
        std::min<double>(terms_.weight * static_cast<double>(overload), kUnreachable));
  }

  const Problem& problem_;
  const RouteLists& routes_;
  const PenaltyTerms& terms_;
  std::vector<Load> loads_;
  Journal<Load> rooms_;
  Sums sums_;
  Sums committed_;
  Sums saved_;
};

}  // namespace gridtour::vrp
