// Tells in constant time which of two stops of a route comes first. Each has a number that rises
// along the route, with room between them for those that are inserted.
#pragma once

#include <cstdint>

#include "problem/route_lists.hpp"

namespace gridtour::vrp {

class Turns {
 public:
  explicit Turns(const RouteLists& routes)
      : routes_(routes), turns_(routes.head(routes.trip_slots()), 0) {
    for (int agent = 0; agent < routes.agents(); ++agent) renumber(agent);
  }

  std::int64_t operator[](int stop) const { return turns_[stop]; }

  /// Numbers consecutive stops to suit those around them.
  void place(int first, int last) {
    const int left = routes_.previous_in_route(first);
    const int right = routes_.next_in_route(last);
    int gaps = 1;
    for (int at = first; at != right; at = routes_.next_in_route(at)) ++gaps;
    std::int64_t turn = left == kNone ? 0 : turns_[left];
    const std::int64_t step = ((right == kNone ? kLast : turns_[right]) - turn) / gaps;
    if (step == 0) return renumber(routes_.agent_at(first));
    for (int at = first; at != right; at = routes_.next_in_route(at))
      turns_.edit(at) = turn += step;
  }

  void commit() { turns_.commit(); }
  void undo() { turns_.undo(); }
  void save() { turns_.save(); }
  void restore() { turns_.restore(); }

 private:
  static constexpr std::int64_t kLast = std::int64_t{1} << 62;

  void renumber(int agent) {
    place(routes_.head(routes_.route(agent).first_trip),
          routes_.tail(RouteLists::last_trip(agent)));
  }

  const RouteLists& routes_;
  Journal<std::int64_t> turns_;
};

}  // namespace gridtour::vrp
