// The solution that the route search edits: linked lists that know their legs' lengths.
//
// An agent's route is a chain of trips, and a trip is a chain of stops between two markers, its
// head and its tail. Each trip but the last has its tail at a depot, where the next has its head.
// The last leads to the agent's end. A marker at node kNone
// stands for a free start or end, and is at no distance from anything. The markers of a loop mirror
// its last and first stops, so that both ends of the chain see the closing leg.
//
// Stop t is task t; the markers follow. Edits stand until commit() or undo().
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/journal.hpp"
#include "problem/solution.hpp"

namespace gridtour {

struct LinkedStop {
  int previous = kNone;
  int next = kNone;
  int trip = 0;
  int node = kNone;
  Cost before = 0;  ///< The leg from `previous`.
  Cost after = 0;
};

struct Trip {
  int agent = kNone;
  int size = 0;
  int previous = kNone;
  int next = kNone;
};

struct RouteTotals {
  Cost length = 0;
  Cost closing = 0;  ///< A loop's closing leg, which its chain holds twice.
  int first_trip = kNone;
};

/// The trip of tasks that are in no route. Its `next` begins the list of unused trips.
inline constexpr int kNoTrip = 0;

/// What a route model may read. `Routes` does the editing.
class RouteLists {
 public:
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] int tasks() const { return tasks_; }
  [[nodiscard]] int agents() const { return routes_.size(); }
  [[nodiscard]] int trip_slots() const { return trips_.size(); }
  [[nodiscard]] const LinkedStop& stop(int index) const { return stops_[index]; }
  [[nodiscard]] const Trip& trip(int index) const { return trips_[index]; }
  [[nodiscard]] const RouteTotals& route(int agent) const { return routes_[agent]; }
  [[nodiscard]] bool is_task(int stop) const { return stop < tasks_; }
  [[nodiscard]] int head(int trip) const { return tasks_ + 2 * trip; }
  [[nodiscard]] int tail(int trip) const { return tasks_ + 2 * trip + 1; }
  [[nodiscard]] static int last_trip(int agent) { return agent + 1; }
  [[nodiscard]] int trips_at_first() const { return trips_at_first_; }
  [[nodiscard]] bool can_open_trip() const { return trips_[kNoTrip].next != kNone; }

  /// The stop after this one in its route, through the markers; kNone after the last.
  [[nodiscard]] int next_in_route(int at) const {
    if (at != tail(stop(at).trip)) return stop(at).next;
    const int next = trip(stop(at).trip).next;
    return next == kNone ? kNone : head(next);
  }
  [[nodiscard]] int previous_in_route(int at) const {
    if (at != head(stop(at).trip)) return stop(at).previous;
    const int previous = trip(stop(at).trip).previous;
    return previous == kNone ? kNone : tail(previous);
  }
  [[nodiscard]] bool is_placed(int task) const { return stop(task).trip != kNoTrip; }
  [[nodiscard]] int agent_at(int at) const { return trip(stop(at).trip).agent; }
  /// The edits to stops since the last commit.
  [[nodiscard]] std::size_t stop_edits() const { return stops_.edits(); }
  [[nodiscard]] int edited_stop(std::size_t edit) const { return stops_.edited(edit); }

  [[nodiscard]] Cost total() const { return sums_.total; }
  [[nodiscard]] Cost longest() const;
  /// By how much the routes are longer than the limit, in all.
  [[nodiscard]] Cost excess() const { return sums_.excess; }
  [[nodiscard]] Cost limit() const { return limit_; }
  void set_limit(Cost limit);

  [[nodiscard]] Itineraries itineraries() const;

 protected:
  /// Leaves every leg at length 0.
  RouteLists(const Problem& problem, std::span<const Itinerary> itineraries);

  void commit();
  void undo();
  void save();
  void restore();

  [[gnu::always_inline]] void lengthen(int agent, Cost change) {
    RouteTotals& route = routes_.edit(agent);
    sums_.total += change;
    sums_.excess += std::max(route.length + change, limit_) - std::max(route.length, limit_);
    route.length += change;
  }

  /// Puts an unused trip, with its markers not yet linked, in front of this one.
  int add_trip(int next);
  void drop_trip(int dropped);

  const Problem& problem_;
  Journal<LinkedStop> stops_;
  Journal<Trip> trips_;
  Journal<RouteTotals> routes_;
  bool has_loops_ = false;

 private:
  struct Sums {
    Cost total = 0;
    Cost excess = 0;
  };

  void lay_out(int agent, const Itinerary& itinerary, int& unused_trip);

  int tasks_;
  int trips_at_first_ = 0;  ///< Those with a task.
  Cost limit_ = kUnreachable;
  Sums sums_;
  Sums committed_;
};

}  // namespace gridtour
