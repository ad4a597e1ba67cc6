#include "order/vrp/search/parts.hpp"

#include <algorithm>

namespace gridtour::vrp {
namespace {

/// Trips are adjacent if one has a stop among this many neighbours of a stop of the other.
constexpr std::size_t kAdjacentNeighbours = 6;

struct PlannedTrip {
  int agent = 0;
  std::span<const Visit> visits;  ///< Its tasks.
  int depot = kNone;              ///< kNone: it is the agent's last.
  int part = kNone;
};

std::vector<PlannedTrip> trips_of(std::span<const Itinerary> plan) {
  std::vector<PlannedTrip> trips;
  for (int agent = 0; agent < std::ssize(plan); ++agent) {
    const Itinerary& visits = plan[agent];
    for (auto first = visits.begin();;) {
      const auto unload = std::ranges::find(first, visits.end(), kNone, &Visit::task);
      trips.push_back({agent, {first, unload}, unload == visits.end() ? kNone : unload->node});
      if (unload == visits.end()) break;
      first = unload + 1;
    }
  }
  return trips;
}

/// Grows the parts one by one, breadth first, each from where the one before stopped.
class Grouping {
 public:
  Grouping(std::vector<PlannedTrip>& trips, const NeighbourLists& neighbours, int first,
           bool keeps_routes)
      : trips_(trips),
        neighbours_(neighbours),
        trip_at_(neighbours.size(), kNone),
        queued_by_(trips.size(), kNone),
        unvisited_(first),
        keeps_routes_(keeps_routes) {
    for (int trip = 0; trip < std::ssize(trips); ++trip) {
      for (const Visit& visit : trips[trip].visits) trip_at_[visit.node] = trip;
    }
  }

  /// Takes trips until the part has this many tasks, and returns those.
  std::vector<int> grow(int part, std::ptrdiff_t size) {
    std::vector<int> tasks;
    for (std::vector<int> queue; std::ssize(tasks) < size; queue.clear()) {
      queue.push_back(next_seed());
      for (std::size_t k = 0; k < queue.size(); ++k) {
        if (std::ssize(tasks) >= size) {
          frontier_.push_back(queue[k]);
          continue;
        }
        if (trips_[queue[k]].part == kNone) take(queue[k], part, tasks, queue);
      }
    }
    return tasks;
  }

 private:
  void take(int trip, int part, std::vector<int>& tasks, std::vector<int>& queue) {
    const auto goes_along = [&](int other) {
      return keeps_routes_ && other >= 0 && other < std::ssize(trips_) &&
             trips_[other].agent == trips_[trip].agent;
    };
    while (goes_along(trip - 1)) --trip;
    for (int next = trip; next == trip || goes_along(next); ++next) {
      trips_[next].part = part;
      for (const Visit& visit : trips_[next].visits) {
        tasks.push_back(visit.task);
        queue_adjacent(visit.node, part, queue);
      }
    }
  }

  int next_seed() {
    for (; !frontier_.empty(); frontier_.pop_back()) {
      if (trips_[frontier_.back()].part == kNone) return frontier_.back();
    }
    while (trips_[unvisited_].part != kNone) unvisited_ = (unvisited_ + 1) % std::ssize(trips_);
    return static_cast<int>(unvisited_);
  }

  void queue_adjacent(int node, int part, std::vector<int>& queue) {
    const std::span<const Neighbour> near = neighbours_[node];
    for (const Neighbour& other : near.first(std::min(near.size(), kAdjacentNeighbours))) {
      const int trip = trip_at_[other.node];
      if (trip == kNone || trips_[trip].part != kNone || queued_by_[trip] == part) continue;
      queued_by_[trip] = part;
      queue.push_back(trip);
    }
  }

  std::vector<PlannedTrip>& trips_;
  const NeighbourLists& neighbours_;
  std::vector<int> trip_at_;
  std::vector<int> queued_by_;
  std::vector<int> frontier_;
  std::ptrdiff_t unvisited_;
  bool keeps_routes_;
};

}  // namespace

Partition::Partition(const Problem& problem, std::span<const Itinerary> plan,
                     const NeighbourLists& neighbours, int count, Random& random)
    : problem_(problem) {
  std::vector<PlannedTrip> trips = trips_of(plan);
  Grouping grouping(trips, neighbours, random.below(std::ssize(trips)), !problem.is_plain());
  std::vector<std::vector<int>> tasks(count);
  std::vector<int> numbers(problem.tasks(), kNone);
  std::ptrdiff_t left = 0;
  for (const PlannedTrip& trip : trips) left += std::ssize(trip.visits);
  for (int index = 0; index < count; ++index) {
    tasks[index] = grouping.grow(index, left / (count - index));
    left -= std::ssize(tasks[index]);
    for (int k = 0; k < std::ssize(tasks[index]); ++k) numbers[tasks[index][k]] = k;
  }
  for (int task = 0; task < problem.tasks(); ++task) {
    if (numbers[task] == kNone) tasks.front().push_back(task);
  }

  std::vector<std::vector<CompiledAgent>> stand_ins(count);
  std::vector<Itineraries> plans(count);
  for (const PlannedTrip& trip : trips) {
    const bool continues = !pieces_.empty() && pieces_.back().agent == trip.agent;
    int index = trip.part;
    if (index == kNone) index = continues ? pieces_.back().part : random.below(count);
    if (!continues || pieces_.back().part != index) {
      CompiledAgent& stand_in = stand_ins[index].emplace_back(problem.agents()[trip.agent]);
      if (continues) stand_in.start = pieces_.back().depot;
      pieces_.push_back({trip.agent, index, static_cast<int>(plans[index].size())});
      plans[index].emplace_back();
    }
    Itinerary& visits = plans[index].back();
    for (const Visit& visit : trip.visits) visits.push_back({numbers[visit.task], visit.node});
    if (trip.depot != kNone) visits.push_back({kNone, trip.depot});
    pieces_.back().depot = trip.depot;
    stand_ins[index].back().end =
        trip.depot == kNone ? problem.agents()[trip.agent].end : trip.depot;
  }
  for (int index = 0; index < count; ++index) {
    Problem part = problem.restrict(tasks[index], std::move(stand_ins[index]));
    parts_.push_back({std::move(part), std::move(plans[index]), std::move(tasks[index])});
  }
}

Itineraries Partition::join(std::span<const Itineraries> plans) const {
  Itineraries whole(problem_.agents().size());
  for (const Piece& piece : pieces_) {
    Itinerary& visits = whole[piece.agent];
    for (const Visit& visit : plans[piece.part][piece.stand_in]) {
      visits.push_back(
          {visit.task == kNone ? kNone : parts_[piece.part].tasks[visit.task], visit.node});
    }
    const Visit unload{kNone, piece.depot};
    const Visit last =
        visits.empty() ? Visit{kNone, problem_.agents()[piece.agent].start} : visits.back();
    if (piece.depot != kNone && last != unload) visits.push_back(unload);
  }
  return whole;
}

}  // namespace gridtour::vrp
