#include "problem/route_lists.hpp"

namespace gridtour {
namespace {

/// Unused trips to begin with: this many, and a share of those in use.
constexpr int kSpareTrips = 16;
constexpr int kTripsForEachSpare = 4;

int trip_slots_for(const Problem& problem, std::span<const Itinerary> itineraries) {
  std::ptrdiff_t used = std::ssize(itineraries);
  for (const Itinerary& itinerary : itineraries) {
    used += std::ranges::count(itinerary, kNone, &Visit::task);
  }
  // The plan says little of how many trips a rule will need.
  if (!problem.is_plain() && problem.has(Feature::load)) used += problem.tasks();
  if (problem.has(Feature::range)) used += 4 * std::ssize(problem.depots());
  return static_cast<int>(1 + used + used / kTripsForEachSpare + kSpareTrips);
}

}  // namespace

RouteLists::RouteLists(const Problem& problem, std::span<const Itinerary> itineraries)
    : problem_(problem),
      trips_(trip_slots_for(problem, itineraries), {}),
      routes_(static_cast<int>(itineraries.size()), {}),
      has_loops_(std::ranges::any_of(problem.agents(), &CompiledAgent::loops)),
      tasks_(problem.tasks()) {
  stops_ = Journal<LinkedStop>(head(trip_slots()), {});
  for (int t = 0; t < trip_slots(); ++t) {
    stops_.set_up(head(t)).trip = stops_.set_up(tail(t)).trip = t;
  }
  for (int task = 0; task < tasks_; ++task) stops_.set_up(task).node = problem.places(task).front();
  int unused = last_trip(agents());
  for (int agent = 0; agent < agents(); ++agent) lay_out(agent, itineraries[agent], unused);
  for (int t = kNoTrip; unused < trip_slots(); t = unused++) trips_.set_up(t).next = unused;
}

void RouteLists::lay_out(int agent, const Itinerary& itinerary, int& unused_trip) {
  const CompiledAgent& own = problem_.agents()[agent];
  int previous = kNone;
  int from = own.start;
  for (auto first = itinerary.begin();;) {
    const auto unload = std::ranges::find(first, itinerary.end(), kNone, &Visit::task);
    const bool last = unload == itinerary.end();
    const int t = last ? last_trip(agent) : unused_trip++;
    (previous == kNone ? routes_.set_up(agent).first_trip : trips_.set_up(previous).next) = t;
    Trip& trip = trips_.set_up(t);
    trip = {agent, static_cast<int>(unload - first), previous, kNone};

    int left = head(t);
    stops_.set_up(left).node = from;
    const auto append = [&](int stop, int node) {
      stops_.set_up(left).next = stop;
      stops_.set_up(stop) = {.previous = left, .trip = t, .node = node};
      left = stop;
    };
    for (; first != unload; ++first) append(first->task, first->node);
    append(tail(t), last ? own.end : unload->node);
    if (trip.size > 0) ++trips_at_first_;
    if (last) return;
    previous = t;
    from = unload->node;
    ++first;
  }
}

Cost RouteLists::longest() const {
  Cost most = 0;
  for (int agent = 0; agent < agents(); ++agent) most = std::max(most, route(agent).length);
  return most;
}

void RouteLists::set_limit(Cost limit) {
  limit_ = limit;
  sums_.total = sums_.excess = 0;
  for (int agent = 0; agent < agents(); ++agent) {
    sums_.total += route(agent).length;
    sums_.excess += std::max(route(agent).length, limit) - limit;
  }
  committed_ = sums_;
}

void RouteLists::commit() {
  stops_.commit();
  trips_.commit();
  routes_.commit();
  committed_ = sums_;
}

void RouteLists::undo() {
  stops_.undo();
  trips_.undo();
  routes_.undo();
  sums_ = committed_;
}

void RouteLists::save() {
  stops_.save();
  trips_.save();
  routes_.save();
}

void RouteLists::restore() {
  stops_.restore();
  trips_.restore();
  routes_.restore();
  set_limit(limit_);
}

int RouteLists::add_trip(int next) {
  const int added = trip(kNoTrip).next;
  trips_.edit(kNoTrip).next = trip(added).next;
  const int agent = trip(next).agent;
  const int previous = trip(next).previous;
  trips_.edit(added) = {agent, 0, previous, next};
  trips_.edit(next).previous = added;
  (previous == kNone ? routes_.edit(agent).first_trip : trips_.edit(previous).next) = added;
  return added;
}

void RouteLists::drop_trip(int dropped) {
  const Trip old = trip(dropped);
  trips_.edit(old.next).previous = old.previous;
  (old.previous == kNone ? routes_.edit(old.agent).first_trip : trips_.edit(old.previous).next) =
      old.next;
  trips_.edit(dropped) = {.next = trip(kNoTrip).next};
  trips_.edit(kNoTrip).next = dropped;
}

Itineraries RouteLists::itineraries() const {
  Itineraries result(agents());
  for (int agent = 0; agent < agents(); ++agent) {
    for (int t = route(agent).first_trip; t != kNone; t = trip(t).next) {
      for (int at = stop(head(t)).next; is_task(at); at = stop(at).next) {
        result[agent].push_back({at, stop(at).node});
      }
      if (trip(t).next != kNone) result[agent].push_back({kNone, stop(tail(t)).node});
    }
  }
  return result;
}

}  // namespace gridtour
