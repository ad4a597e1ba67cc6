// Finds the cheapest way to serve a request, which is a task or a pair: within a trip, or by a new
// one. The rules are asked only about ways that would be the cheapest so far.
#pragma once

#include <vector>

#include "order/hops.hpp"
#include "order/vrp/rules/leg_lister.hpp"

namespace gridtour::vrp {

class Placer {
 public:
  explicit Placer(RuleState& state);

  /// Whether there is a way that adds no more than `allowance` to the energy. Where it finds none
  /// near the request, it looks at up to `far_legs` others.
  bool find(int task, const Limits& limits, Cost allowance, int far_legs);
  /// Takes the way that was found. False if there is no room for its trips.
  bool take();
  /// Has an idle agent reach its end within its range, if it can.
  void lay_hops(int agent);

  void set_blink_chance(double chance) { blink_chance_ = chance; }

 private:
  /// A visit in place of the leg after `left`.
  struct Detour {
    int left = kNone;
    Cost before = 0;
    Cost after = 0;
    Cost change = kUnreachable;
    Cost penalty = kNone;  ///< kNone: it has not been judged.
  };
  /// Visits after the stop `left`, which is a head if they begin new trips.
  struct Way {
    Cost price = 0;
    int left = kNone;
    Itinerary visits{};
    int delivery_left = kNone;  ///< Set if the last visit goes there instead.
  };

  void try_places(int place, int delivery_place, const Limits& limits, int far_legs);
  void list_far_legs(const Limits& limits, int most);
  [[nodiscard]] int idle_agent();

  void try_near(int place);
  void list_detours();
  void try_legs();
  void offer(Detour way);
  /// False if the windows alone forbid the task between this stop and the next.
  [[nodiscard]] bool suits_windows(int task, int left) const {
    const std::vector<Span>& windows = problem_.windows();
    const int right = routes_.stop(left).next;
    return windows.empty() ||
           ((!routes_.is_task(left) || windows[left].from <= windows[task].to) &&
            (!routes_.is_task(right) || windows[task].from <= windows[right].to));
  }
  [[nodiscard]] Detour detour(Visit visit, int left);
  /// Makes its legs exact and its penalty known. False if it is of no use from `limit` up.
  bool judge(Visit visit, Detour& way, Cost limit);
  void try_pair();
  /// False if the load cannot be carried so far.
  bool try_delivery(const Detour& pickup, int left);
  Detour& delivery_detour(int left);

  void try_new_trip(int next, bool may_hop);
  bool plan_hops(int next, bool charges_between);
  /// Offers `visits_` in place of the leg after `left`.
  void try_visits(int left);
  /// Whether a way of this price is to be the best.
  bool wins(Cost price) { return price < best_.price && !state_.chance(blink_chance_); }

  RuleState& state_;
  RuleRoutes& routes_;
  RuleModel& model_;
  const Problem& problem_;
  LegLister lister_;
  Hops hops_;
  double blink_chance_ = 0;
  int idle_cursor_ = 0;

  Visit first_;     // The request's task,
  Visit delivery_;  // and its delivery, whose task is kNone if there is none.
  RuleModel::Demand demand_;
  Way best_;
  std::vector<Detour> detours_;
  std::vector<int> near_deliveries_;
  std::vector<Detour> deliveries_;  // By stop, where marked.
  Marks known_deliveries_;
  std::vector<int> far_trips_;
  Itinerary visits_;
  std::vector<Event> events_;
};

}  // namespace gridtour::vrp
