// The solution that the trip search edits: linked lists that know their legs' lengths and loads.
//
// An agent's route is a chain of trips, and a trip is a chain of stops between two markers, its
// head and its tail. Each trip but the last has its tail at a depot, where the next has its head.
// The last leads to the agent's end, and has no room if there are depots. A marker at node kNone
// stands for a free start or end, and is at no distance from anything. The markers of a loop mirror
// its last and first stops, so that both ends of the chain see the closing leg.
//
// LinkedStop t is task t; the markers follow. Edits stand until commit() or undo().
#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <vector>

#include "order/vrp/search/journal.hpp"
#include "problem/distances.hpp"
#include "problem/problem.hpp"

namespace gridtour::vrp {

struct LinkedStop {
  int previous = kNone;
  int next = kNone;
  int trip = 0;
  int node = kNone;
  Cost before = 0;  ///< The leg from `previous`.
  Cost after = 0;
};

/// The room of a trip that may take tasks with no load only. An unused trip has still less.
inline constexpr Load kNoRoom = -kUnlimited / 2;

struct Trip {
  Load room = -kUnlimited;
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

/// The lists without their distances.
class RouteLists {
 public:
  [[nodiscard]] int tasks() const { return tasks_; }
  [[nodiscard]] int agents() const { return routes_.size(); }
  [[nodiscard]] int trip_slots() const { return trips_.size(); }
  [[nodiscard]] const LinkedStop& stop(int index) const { return stops_[index]; }
  [[nodiscard]] const Trip& trip(int index) const { return trips_[index]; }
  [[nodiscard]] const RouteTotals& route(int agent) const { return routes_[agent]; }
  [[nodiscard]] Load load(int task) const { return loads_[task]; }
  [[nodiscard]] bool is_task(int stop) const { return stop < tasks_; }
  [[nodiscard]] int head(int trip) const { return tasks_ + 2 * trip; }
  [[nodiscard]] int tail(int trip) const { return tasks_ + 2 * trip + 1; }
  [[nodiscard]] static int last_trip(int agent) { return agent + 1; }
  [[nodiscard]] int trips_at_first() const { return trips_at_first_; }
  [[nodiscard]] bool can_open_trip() const { return trips_[kNoTrip].next != kNone; }

  [[nodiscard]] Cost total() const { return sums_.total; }
  [[nodiscard]] Cost longest() const;
  /// By how much the routes are longer than the limit, in all.
  [[nodiscard]] Cost excess() const { return sums_.excess; }
  [[nodiscard]] Cost limit() const { return limit_; }
  void set_limit(Cost limit);
  /// By how much the trips carry more than they may, in all, and how many do.
  [[nodiscard]] Load overload() const { return sums_.overload; }
  [[nodiscard]] int overloaded() const { return sums_.overloaded; }

  void commit();
  void undo();
  /// Remembers the committed state, for restore().
  void save();
  void restore();

  [[nodiscard]] std::vector<Itinerary> itineraries() const;

 protected:
  /// Leaves every leg at length 0.
  RouteLists(const Problem& problem, std::span<const Itinerary> itineraries);

  [[gnu::always_inline]] void lengthen(int agent, Cost change) {
    RouteTotals& route = routes_.edit(agent);
    sums_.total += change;
    sums_.excess += std::max(route.length + change, limit_) - std::max(route.length, limit_);
    route.length += change;
  }

  void add_load(Trip& trip, Load change) {
    const Load room = trip.room - change;
    sums_.overload += std::min(trip.room, Load{0}) - std::min(room, Load{0});
    sums_.overloaded += static_cast<int>(room < 0) - static_cast<int>(trip.room < 0);
    trip.room = room;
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
    Load overload = 0;
    int overloaded = 0;
  };

  void lay_out(int agent, const Itinerary& itinerary, int& unused_trip);

  int tasks_;
  std::vector<Load> loads_;
  int trips_at_first_ = 0;  ///< Those with a task.
  Cost limit_ = kUnreachable;
  Sums sums_;
  Sums committed_;
};

template <Distances D>
class Routes : public RouteLists {
 public:
  Routes(const Problem& problem, std::span<const Itinerary> itineraries, D& distances)
      : RouteLists(problem, itineraries), distances_(distances) {
    for (int agent = 0; agent < agents(); ++agent) {
      for (int t = route(agent).first_trip; t != kNone; t = trip(t).next) {
        for (int at = head(t); at != tail(t); at = stop(at).next) {
          set_leg(at, distance(stop(at).node, stop(stop(at).next).node));
          commit();
        }
        reclose(t);
        confirm(kUnreachable);
      }
    }
    commit();
    save();
  }

  Cost distance(int a, int b) { return (a | b) < 0 ? 0 : distances_(a, b); }
  Cost below(int a, int b, Cost limit) { return (a | b) < 0 ? 0 : distances_.below(a, b, limit); }

  /// The distance, unless it would have to be searched for: then it may be too low. Edits use these
  /// guesses, since few of their legs last; confirm() must precede commit().
  Cost guess(int a, int b) { return (a | b) < 0 ? 0 : distances_.estimate(a, b); }

  /// Measures the legs that were guessed. False as soon as they add more than `allowance`.
  bool confirm(Cost allowance) {
    const Cost most = total() + allowance;
    for (std::size_t edit = 0, edits = D::kSearches ? stops_.edits() : 0; edit < edits; ++edit) {
      const int left = stops_.edited(edit);
      const LinkedStop& from = stop(left);
      if (from.trip == kNoTrip || left == tail(from.trip) || trip(from.trip).agent == kNone)
        continue;
      const Cost limit = from.after + most - total() + 1;
      const Cost length = below(from.node, stop(from.next).node, limit);
      if (length >= limit) return false;
      if (length == from.after) continue;
      set_leg(left, length);
      reclose(from.trip);
    }
    return true;
  }

  /// Takes out the `count` tasks that follow a stop, and appends them to `removed`.
  void remove(int left, int count, std::vector<int>& removed) {
    const int from = stop(left).trip;
    Trip& trip = trips_.edit(from);
    Cost saved = stop(left).after;
    Load freed = 0;
    int right = stop(left).next;
    for (trip.size -= count; count > 0; --count) {
      removed.push_back(right);
      LinkedStop& gone = stops_.edit(right);
      freed += load(right);
      saved += gone.after;
      gone.trip = kNoTrip;
      right = gone.next;
    }
    add_load(trip, -freed);
    lengthen(trip.agent, link(left, right) - saved);
    reclose(from);
  }

  /// Serves a task at `node`, after the stop `left`, by legs of these lengths.
  void insert(int task, int node, int left, Cost before, Cost after) {
    LinkedStop& previous = stops_.edit(left);
    LinkedStop& next = stops_.edit(previous.next);
    stops_.edit(task) = {left, previous.next, previous.trip, node, before, after};
    Trip& trip = trips_.edit(previous.trip);
    add_load(trip, load(task));
    ++trip.size;
    lengthen(trip.agent, before + after - previous.after);
    previous.next = next.previous = task;
    previous.after = before;
    next.before = after;
    reclose(previous.trip);
  }

  /// Serves tasks that were removed, in the order given, after the stop `left`. Each must follow
  /// the one before it, or precede it, as it did when they were removed.
  void insert_run(std::span<const int> run, int left) {
    if (run.empty()) return;
    const int into = stop(left).trip;
    const int right = stop(left).next;
    Trip& trip = trips_.edit(into);
    Cost change = -stop(left).after;
    const bool reversed = run.size() > 1 && stop(run[0]).next != run[1];
    for (const int task : run) {
      LinkedStop& moved = stops_.edit(task);
      moved.trip = into;
      if (reversed) {
        std::swap(moved.previous, moved.next);
        std::swap(moved.before, moved.after);
      }
      add_load(trip, load(task));
      if (task != run.back()) change += moved.after;
    }
    trip.size += static_cast<int>(run.size());
    change += link(left, run.front());
    lengthen(trip.agent, change + link(run.back(), right));
    reclose(into);
  }

  /// Adds an empty trip that ends at `depot` in front of the trip `next`, and returns it.
  int open_trip(int next, int depot) {
    const int added = add_trip(next);
    const int from = stop(head(next)).node;
    stops_.edit(head(added)).node = from;
    stops_.edit(tail(added)).node = depot;
    lengthen(trip(added).agent, link(head(added), tail(added)));
    move_marker(head(next), depot);
    return added;
  }

  /// Drops an empty trip, other than an agent's last, and its visit to a depot.
  void close_trip(int empty) {
    lengthen(trip(empty).agent, -stop(head(empty)).after);
    move_marker(head(trip(empty).next), stop(head(empty)).node);
    drop_trip(empty);
  }

  /// Ends a trip, other than an agent's last, at another depot.
  void move_depot(int ending, int depot) {
    move_marker(tail(ending), depot);
    move_marker(head(trip(ending).next), depot);
  }

  /// Whether the lengths and loads that are kept equal those measured afresh. Slow.
  bool audit() {
    const std::vector<Itinerary> plan = itineraries();
    Cost sum = 0;
    for (int agent = 0; agent < agents(); ++agent) {
      Cost length = 0;
      for_each_leg(problem_.agents[agent], plan[agent],
                   [&](int a, int b) { length += distance(a, b); });
      if (length != route(agent).length) return false;
      sum += length;
    }
    return sum == total();
  }

 private:
  /// Returns the new leg's length.
  Cost link(int left, int right) {
    const Cost length = guess(stop(left).node, stop(right).node);
    LinkedStop& first = stops_.edit(left);
    LinkedStop& second = stops_.edit(right);
    first.next = right;
    second.previous = left;
    return first.after = second.before = length;
  }

  void set_leg(int left, Cost length) {
    lengthen(trip(stop(left).trip).agent, length - stop(left).after);
    stops_.edit(left).after = stops_.edit(stop(left).next).before = length;
  }

  void move_marker(int marker, int node) {
    if (stop(marker).node == node) return;
    stops_.edit(marker).node = node;
    const int left = marker == head(stop(marker).trip) ? marker : stop(marker).previous;
    const Cost old = stop(left).after;
    lengthen(trip(stop(marker).trip).agent, link(left, stop(left).next) - old);
  }

  void reclose(int changed) {
    if (has_loops_) [[unlikely]]
      mirror_ends(changed);
  }

  void mirror_ends(int changed) {
    const int agent = trip(changed).agent;
    if (!problem_.agents[agent].loops) return;
    const bool empty = trip(changed).size == 0;
    move_marker(head(changed), empty ? kNone : stop(stop(tail(changed)).previous).node);
    move_marker(tail(changed), empty ? kNone : stop(stop(head(changed)).next).node);
    const Cost closing = stop(head(changed)).after;
    lengthen(agent, route(agent).closing - closing);
    routes_.edit(agent).closing = closing;
  }

  D& distances_;
};

}  // namespace gridtour::vrp
