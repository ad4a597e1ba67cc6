#include "order/rules.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "order/places.hpp"

namespace gridtour {
namespace {

/// Walkers under way, with the one that has walked least in front.
class Crew {
 public:
  Crew(const RoutingProblem& problem, std::span<const Neighbour> depots)
      : problem_(problem), depots_(depots), itineraries_(problem.walkers.size()) {
    for (const Walker& walker : problem.walkers) {
      turns_.emplace(0, static_cast<int>(states_.size()));
      states_.push_back({walker.start});
    }
  }

  [[nodiscard]] const std::set<std::pair<Cost, int>>& turns() const { return turns_; }
  [[nodiscard]] int position(int walker) const { return states_[walker].node; }
  [[nodiscard]] bool is_loaded(int walker) const { return states_[walker].load > 0; }
  [[nodiscard]] Load room(int walker) const {
    const Load capacity = problem_.walkers[walker].capacity;
    return capacity == kUnlimited ? capacity : capacity - states_[walker].load;
  }
  /// A place of the task that the walker could serve if it were empty; kNone if there is none.
  [[nodiscard]] int place_for(int walker, int task) const {
    if (problem_.loads[task] > problem_.walkers[walker].capacity) return kNone;
    for (const int node : problem_.places(task)) {
      if (problem_.regions[node] == problem_.walkers[walker].region) return node;
    }
    return kNone;
  }

  void serve(int walker, int task, Neighbour place) {
    Load& load = states_[walker].load;
    load = std::min(kUnlimited, load + problem_.loads[task]);
    walk(walker, task, place);
  }
  void unload(int walker) {
    states_[walker].load = 0;
    walk(walker, kNone, depots_[position(walker)]);
  }
  /// The walker that has walked least among those that can serve the task, with room made for it.
  int ready_for(int task) {
    const auto can_serve = [&](const auto& turn) { return place_for(turn.second, task) != kNone; };
    const int walker = std::ranges::find_if(turns_, can_serve)->second;
    if (problem_.loads[task] > room(walker)) unload(walker);
    return walker;
  }

  /// With no distance to go by, each task counts as a leg of the mean length so far.
  void serve_unmeasured(int task) {
    const int walker = ready_for(task);
    const Cost mean = states_[walker].walked / (1 + std::ssize(itineraries_[walker]));
    serve(walker, task, {place_for(walker, task), 1 + mean});
  }

  void retire(int walker) { turns_.erase({states_[walker].walked, walker}); }

  std::vector<Itinerary> finish() {
    for (int walker = 0; walker < static_cast<int>(states_.size()); ++walker) {
      if (is_loaded(walker)) unload(walker);
    }
    return std::move(itineraries_);
  }

 private:
  struct State {
    int node = kNone;
    Cost walked = 0;
    Load load = 0;
  };

  void walk(int walker, int task, Neighbour place) {
    State& state = states_[walker];
    auto turn = turns_.extract({state.walked, walker});
    state.node = place.node;
    turn.value().first = state.walked = std::min(kUnreachable, state.walked + place.cost);
    turns_.insert(std::move(turn));
    itineraries_[walker].push_back({task, place.node});
  }

  const RoutingProblem& problem_;
  std::span<const Neighbour> depots_;
  std::vector<State> states_;
  std::set<std::pair<Cost, int>> turns_;
  std::vector<Itinerary> itineraries_;
};

/// The tasks that still wait at each node. It keeps the finder's loads up to date.
class Waiting {
 public:
  Waiting(const RoutingProblem& problem, Finder& finder)
      : problem_(problem),
        finder_(finder),
        ends_(problem.regions.size()),
        in_order_(problem.place_nodes.size()),
        served_(problem.tasks()) {
    for (const int node : problem.place_nodes) ++ends_[node];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    firsts_ = ends_;
    for (int task = problem.tasks() - 1; task >= 0; --task) {
      for (const int node : problem.places(task)) in_order_[--firsts_[node]] = task;
    }
    by_load_ = in_order_;
    lightests_ = firsts_;
    if (!problem.depots.empty()) {
      for (const Load load : problem.loads) ++loads_left_[load];
    }
    for (int node = 0; node < static_cast<int>(ends_.size()); ++node) {
      std::sort(by_load_.begin() + firsts_[node], by_load_.begin() + ends_[node],
                [&](int a, int b) { return problem.loads[a] < problem.loads[b]; });
      refresh(node);
    }
  }

  [[nodiscard]] bool is_served(int task) const { return served_[task]; }

  /// False spares a search that would cross the whole map to find nothing.
  [[nodiscard]] bool may_fit(Load room) const {
    return loads_left_.empty() || loads_left_.begin()->first <= room;
  }

  /// The earliest task at the node that fits; there must be one.
  int first_that_fits(int node, Load room) {
    while (served_[in_order_[firsts_[node]]]) ++firsts_[node];
    return *std::find_if(in_order_.begin() + firsts_[node], in_order_.end(),
                         [&](int task) { return !served_[task] && problem_.loads[task] <= room; });
  }

  void take(int task) {
    served_[task] = true;
    const auto left = loads_left_.find(problem_.loads[task]);
    if (left != loads_left_.end() && --left->second == 0) loads_left_.erase(left);
    for (const int node : problem_.places(task)) refresh(node);
  }

 private:
  void refresh(int node) {
    int& next = lightests_[node];
    while (next < ends_[node] && served_[by_load_[next]]) ++next;
    finder_.set_load(node, next < ends_[node] ? problem_.loads[by_load_[next]] : Finder::kNothing);
  }

  const RoutingProblem& problem_;
  Finder& finder_;
  std::vector<int> ends_;  // Each node has a stretch of the two lists, and a cursor in each.
  std::vector<int> in_order_;
  std::vector<int> firsts_;
  std::vector<int> by_load_;
  std::vector<int> lightests_;
  std::vector<bool> served_;
  std::map<Load, int> loads_left_;
};

}  // namespace

std::vector<Itinerary> nearest_first(const RoutingProblem& problem, Finder& finder,
                                     std::span<const Neighbour> depots, Cutoff& cutoff) {
  Crew crew(problem, depots);
  Waiting waiting(problem, finder);
  for (int left = problem.tasks(); left > 0 && !cutoff.is_due();) {
    const int walker = crew.turns().begin()->second;
    int task = 0;
    Neighbour place{kNone, 0};
    if (crew.position(walker) == kNone) {
      for (; task < problem.tasks(); ++task) {
        if (!waiting.is_served(task)) place.node = crew.place_for(walker, task);
        if (place.node != kNone) break;
      }
    } else if (waiting.may_fit(crew.room(walker))) {
      place = finder.nearest(crew.position(walker), crew.room(walker));
      if (place.node != kNone) task = waiting.first_that_fits(place.node, crew.room(walker));
    }
    if (place.node != kNone) {
      waiting.take(task);
      crew.serve(walker, task, place);
      --left;
    } else if (crew.is_loaded(walker)) {
      crew.unload(walker);
    } else {
      crew.retire(walker);
    }
  }
  std::vector<int> rest;
  for (int task = 0; task < problem.tasks(); ++task) {
    if (!waiting.is_served(task)) rest.push_back(task);
  }
  std::ranges::stable_sort(rest, {}, [&](int task) { return problem.places(task).front(); });
  for (const int task : rest) crew.serve_unmeasured(task);
  return crew.finish();
}

std::vector<Itinerary> given_order(const RoutingProblem& problem, Finder& finder,
                                   std::span<const Neighbour> depots, Cutoff& cutoff) {
  Crew crew(problem, depots);
  for (int task = 0; task < problem.tasks(); ++task) {
    const bool distance_matters = problem.walkers.size() > 1 || problem.places(task).size() > 1;
    if (distance_matters && cutoff.is_due()) {
      crew.serve_unmeasured(task);
      continue;
    }
    const int walker = crew.ready_for(task);
    Neighbour place{crew.place_for(walker, task), 0};
    if (distance_matters && crew.position(walker) != kNone) {
      for (const int node : problem.places(task)) finder.set_load(node, 0);
      place = finder.nearest(crew.position(walker), 0);
      for (const int node : problem.places(task)) finder.set_load(node, Finder::kNothing);
    }
    crew.serve(walker, task, place);
  }
  std::vector<Itinerary> itineraries = crew.finish();
  // With depots or other walkers, the rule's own choices depend on where the walker stands.
  if (problem.has_choices() && problem.walkers.size() == 1 && problem.depots.size() <= 1) {
    choose_places(
        problem, problem.walkers.front(), itineraries.front(),
        [&](int a, int b) { return finder.distance(a, b); }, cutoff);
  }
  return itineraries;
}

}  // namespace gridtour
