// Edits to the routes of a search, which keep their lengths and their model up to date.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "order/vrp/model/left_out.hpp"
#include "order/vrp/model/route_model.hpp"
#include "problem/distances.hpp"

namespace gridtour::vrp {

template <Distances D, RouteModel M>
class Routes : public RouteLists {
 public:
  Routes(const Problem& problem, std::span<const Itinerary> itineraries, D& distances,
         const PenaltyTerms& terms)
      : RouteLists(problem, itineraries),
        distances_(distances),
        is_symmetric_(problem.travel().symmetric),
        model_(problem, *this, terms),
        left_out_(problem, M::kJudgesPositions) {
    for (int agent = 0; agent < agents(); ++agent) {
      for (int t = route(agent).first_trip; t != kNone; t = trip(t).next) {
        model_.open(t);
        for (int at = head(t); at != tail(t); at = stop(at).next) {
          if (is_task(at)) model_.fill(t, model_.size(at));
          set_leg(at, distance(stop(at).node, stop(stop(at).next).node));
          if (!M::kJudgesPositions) commit();
        }
        note_change(t);
        if (!M::kJudgesPositions) confirm(kUnreachable);
      }
      if (M::kJudgesPositions) confirm(kUnreachable);
      commit();
    }
    for (int task = 0; task < tasks(); ++task) {
      if (stop(task).trip == kNoTrip) left_out_.add(task);
    }
    commit();
    save();
  }

  D& distances() { return distances_; }
  M& model() { return model_; }
  LeftOut& left_out() { return left_out_; }

  void commit() {
    model_.commit();
    RouteLists::commit();
    left_out_.commit();
  }
  void undo() {
    model_.undo();
    RouteLists::undo();
    left_out_.undo();
  }
  /// Remembers the committed state, for restore().
  void save() {
    RouteLists::save();
    model_.save();
    left_out_.save();
  }
  void restore() {
    RouteLists::restore();
    model_.restore();
    left_out_.restore();
  }

  [[nodiscard]] bool is_symmetric() const { return is_symmetric_; }
  Cost distance(int from, int to) { return (from | to) < 0 ? 0 : distances_(from, to); }
  Cost below(int from, int to, Cost limit) {
    return (from | to) < 0 ? 0 : distances_.below(from, to, limit);
  }
  /// The distance, unless it would have to be searched for: then it may be too low. Edits use
  /// estimates, since few of their legs last; confirm() must precede commit().
  [[gnu::always_inline]] Cost estimate(int from, int to) {
    return (from | to) < 0 ? 0 : distances_.estimate(from, to);
  }

  Cost at_least(int from, int to) { return (from | to) < 0 ? 0 : distances_.at_least(from, to); }

  /// `below` and `estimate`, for queries in a row that share `to`. Distances lie in memory by their
  /// first node, so the shared one goes first where that makes no difference.
  Cost below_into(int from, int to, Cost limit) {
    if (is_symmetric_) std::swap(from, to);
    return below(from, to, limit);
  }
  Cost estimate_into(int from, int to) {
    if (is_symmetric_) std::swap(from, to);
    return estimate(from, to);
  }

  /// Measures the legs that were estimated. False as soon as they add more than `allowance`.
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
      note_change(from.trip);
    }
    return true;
  }

  /// Takes out the `count` tasks that follow a stop, and appends them to `removed`.
  void remove(int left, int count, std::vector<int>& removed) {
    const int from = stop(left).trip;
    Trip& trip = trips_.edit(from);
    Cost saved = stop(left).after;
    Size freed = 0;
    int right = stop(left).next;
    for (trip.size -= count; count > 0; --count) {
      removed.push_back(right);
      LinkedStop& gone = stops_.edit(right);
      freed += model_.size(right);
      saved += gone.after;
      gone.trip = kNoTrip;
      right = gone.next;
    }
    model_.fill(from, -freed);
    lengthen(trip.agent, link(left, right) - saved);
    note_change(from);
  }

  /// Serves a task at `node`, after the stop `left`, by legs of these lengths.
  void insert(int task, int node, int left, Cost before, Cost after) {
    LinkedStop& previous = stops_.edit(left);
    LinkedStop& next = stops_.edit(previous.next);
    stops_.edit(task) = {left, previous.next, previous.trip, node, before, after};
    Trip& trip = trips_.edit(previous.trip);
    model_.fill(previous.trip, model_.size(task));
    ++trip.size;
    lengthen(trip.agent, before + after - previous.after);
    previous.next = next.previous = task;
    previous.after = before;
    next.before = after;
    model_.place(task, task);
    note_change(previous.trip);
  }

  /// Serves tasks that were removed, in the order given, after the stop `left`. Each must follow
  /// the one before it, as it did when they were removed or, if distances are symmetric, precede
  /// it.
  void insert_run(std::span<const int> run, int left) {
    if (run.empty()) return;
    const int into = stop(left).trip;
    const int right = stop(left).next;
    Trip& trip = trips_.edit(into);
    Cost change = -stop(left).after;
    Size size = 0;
    const bool reversed = run.size() > 1 && stop(run[0]).next != run[1];
    for (const int task : run) {
      LinkedStop& moved = stops_.edit(task);
      moved.trip = into;
      if (reversed) {
        std::swap(moved.previous, moved.next);
        std::swap(moved.before, moved.after);
      }
      size += model_.size(task);
      if (task != run.back()) change += moved.after;
    }
    model_.fill(into, size);
    trip.size += static_cast<int>(run.size());
    change += link(left, run.front());
    lengthen(trip.agent, change + link(run.back(), right));
    model_.place(run.front(), run.back());
    note_change(into);
  }

  /// Serves a task at another of its places.
  void move_task(int task, int node) {
    if (stop(task).node == node) return;
    const LinkedStop old = stop(task);
    stops_.edit(task).node = node;
    const Cost length = link(old.previous, task) + link(task, old.next);
    lengthen(trip(old.trip).agent, length - old.before - old.after);
    note_change(old.trip);
  }

  /// Adds an empty trip that ends at `depot` in front of the trip `next`, and returns it.
  int open_trip(int next, int depot) {
    const int added = add_trip(next);
    model_.open(added);
    model_.touch(added);
    model_.touch(next);
    const int from = stop(head(next)).node;
    stops_.edit(head(added)).node = from;
    stops_.edit(tail(added)).node = depot;
    lengthen(trip(added).agent, link(head(added), tail(added)));
    move_marker(head(next), depot);
    model_.place(head(added), head(next));
    return added;
  }

  /// Drops an empty trip, other than an agent's last, and its visit to a depot.
  void close_trip(int empty) {
    lengthen(trip(empty).agent, -stop(head(empty)).after);
    move_marker(head(trip(empty).next), stop(head(empty)).node);
    model_.touch(trip(empty).next);
    model_.close(empty);
    drop_trip(empty);
  }

  /// Ends a trip, other than an agent's last, at another depot.
  void move_depot(int ending, int depot) {
    move_marker(tail(ending), depot);
    move_marker(head(trip(ending).next), depot);
  }

  /// Whether the lengths that are kept equal those measured afresh. Slow.
  bool audit() {
    const Itineraries plan = itineraries();
    Cost sum = 0;
    for (int agent = 0; agent < agents(); ++agent) {
      Cost length = 0;
      for_each_leg(problem_.agents()[agent], plan[agent],
                   [&](int a, int b) { length += distance(a, b); });
      if (length != route(agent).length) return false;
      sum += length;
    }
    return sum == total();
  }

 private:
  /// Returns the new leg's length.
  Cost link(int left, int right) {
    const Cost length = estimate(stop(left).node, stop(right).node);
    LinkedStop& first = stops_.edit(left);
    LinkedStop& second = stops_.edit(right);
    first.next = right;
    second.previous = left;
    return first.after = second.before = length;
  }

  void set_leg(int left, Cost length) {
    model_.touch(stop(left).trip);
    lengthen(trip(stop(left).trip).agent, length - stop(left).after);
    stops_.edit(left).after = stops_.edit(stop(left).next).before = length;
  }

  void move_marker(int marker, int node) {
    if (stop(marker).node == node) return;
    model_.touch(stop(marker).trip);
    stops_.edit(marker).node = node;
    const int left = marker == head(stop(marker).trip) ? marker : stop(marker).previous;
    const Cost old = stop(left).after;
    lengthen(trip(stop(marker).trip).agent, link(left, stop(left).next) - old);
  }

  void note_change(int changed) {
    model_.touch(changed);
    if (has_loops_) [[unlikely]]
      mirror_ends(changed);
  }

  void mirror_ends(int changed) {
    const int agent = trip(changed).agent;
    if (!problem_.agents()[agent].loops) return;
    const bool empty = trip(changed).size == 0;
    move_marker(head(changed), empty ? kNone : stop(stop(tail(changed)).previous).node);
    move_marker(tail(changed), empty ? kNone : stop(stop(head(changed)).next).node);
    const Cost closing = stop(head(changed)).after;
    lengthen(agent, route(agent).closing - closing);
    routes_.edit(agent).closing = closing;
  }

  D& distances_;
  bool is_symmetric_;
  M model_;
  LeftOut left_out_;
};

}  // namespace gridtour::vrp
