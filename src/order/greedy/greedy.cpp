#include "order/greedy/greedy.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "order/places.hpp"
#include "problem/hold.hpp"

namespace gridtour {
namespace {

/// Agents under way, with the one that has walked least in front.
class Fleet {
 public:
  Fleet(const Problem& problem, std::span<const Neighbour> depots)
      : problem_(problem), depots_(depots), itineraries_(problem.agents().size()) {
    for (const CompiledAgent& agent : problem.agents()) {
      turns_.emplace(0, static_cast<int>(states_.size()));
      states_.push_back({agent.start, Hold(agent.capacity)});
    }
  }

  [[nodiscard]] const std::set<std::pair<Cost, int>>& turns() const { return turns_; }
  [[nodiscard]] int position(int agent) const { return states_[agent].node; }
  [[nodiscard]] bool is_loaded(int agent) const { return !states_[agent].hold.is_empty(); }
  [[nodiscard]] Load room(int agent) const { return states_[agent].hold.room(); }
  /// A place of the task that the agent could serve if it were empty; kNone if there is none.
  [[nodiscard]] int place_for(int agent, int task) const {
    if (problem_.loads()[task] > problem_.agents()[agent].capacity) return kNone;
    for (const int node : problem_.places(task)) {
      if (problem_.regions()[node] == problem_.agents()[agent].region) return node;
    }
    return kNone;
  }

  void serve(int agent, int task, Neighbour place) {
    states_[agent].hold.add(problem_.loads()[task]);
    walk(agent, task, place);
  }
  void unload(int agent) {
    states_[agent].hold.unload();
    if (const Neighbour depot = depots_[position(agent)]; depot.node != kNone)
      walk(agent, kNone, depot);
  }
  /// The agent that has walked least among those that can serve the task, with room made for it.
  /// kNone if all those have ended in dead ends.
  int ready_for(int task) {
    const auto can_serve = [&](const auto& turn) { return place_for(turn.second, task) != kNone; };
    const auto found = std::ranges::find_if(turns_, can_serve);
    if (found == turns_.end()) return kNone;
    const int agent = found->second;
    if (problem_.loads()[task] > room(agent)) unload(agent);
    return agent;
  }

  /// With no distance to go by, each task counts as a leg of the mean length so far.
  void serve_unmeasured(int task) {
    const int agent = ready_for(task);
    if (agent == kNone) return;
    const Cost mean = states_[agent].walked / (1 + std::ssize(itineraries_[agent]));
    serve(agent, task, {place_for(agent, task), 1 + mean});
  }

  void retire(int agent) { turns_.erase({states_[agent].walked, agent}); }

  Itineraries finish() {
    for (int agent = 0; agent < static_cast<int>(states_.size()); ++agent) {
      if (is_loaded(agent)) unload(agent);
    }
    return std::move(itineraries_);
  }

 private:
  struct State {
    int node;
    Hold hold;
    Cost walked = 0;
  };

  void walk(int agent, int task, Neighbour place) {
    State& state = states_[agent];
    auto turn = turns_.extract({state.walked, agent});
    state.node = place.node;
    turn.value().first = state.walked = std::min(kUnreachable, state.walked + place.cost);
    turns_.insert(std::move(turn));
    itineraries_[agent].push_back({task, place.node});
  }

  const Problem& problem_;
  std::span<const Neighbour> depots_;
  std::vector<State> states_;
  std::set<std::pair<Cost, int>> turns_;
  Itineraries itineraries_;
};

/// The tasks that still wait at each node. It keeps the finder's loads up to date.
class Waiting {
 public:
  Waiting(const Problem& problem, Finder& finder)
      : problem_(problem),
        finder_(finder),
        ends_(problem.regions().size()),
        in_order_(problem.place_nodes().size()),
        served_(problem.tasks()) {
    for (const int node : problem.place_nodes()) ++ends_[node];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    firsts_ = ends_;
    for (int task = problem.tasks() - 1; task >= 0; --task) {
      for (const int node : problem.places(task)) in_order_[--firsts_[node]] = task;
    }
    by_load_ = in_order_;
    lightests_ = firsts_;
    if (!problem.depots().empty()) {
      for (const Load load : problem.loads()) ++loads_left_[load];
    }
    for (int node = 0; node < static_cast<int>(ends_.size()); ++node) {
      std::sort(by_load_.begin() + firsts_[node], by_load_.begin() + ends_[node],
                [&](int a, int b) { return problem.loads()[a] < problem.loads()[b]; });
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
    return *std::find_if(in_order_.begin() + firsts_[node], in_order_.end(), [&](int task) {
      return !served_[task] && problem_.loads()[task] <= room;
    });
  }

  void take(int task) {
    served_[task] = true;
    const auto left = loads_left_.find(problem_.loads()[task]);
    if (left != loads_left_.end() && --left->second == 0) loads_left_.erase(left);
    for (const int node : problem_.places(task)) refresh(node);
  }

 private:
  void refresh(int node) {
    int& next = lightests_[node];
    while (next < ends_[node] && served_[by_load_[next]]) ++next;
    finder_.set_load(node,
                     next < ends_[node] ? problem_.loads()[by_load_[next]] : Finder::kNothing);
  }

  const Problem& problem_;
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

Itineraries nearest_first(const Problem& problem, Finder& finder, std::span<const Neighbour> depots,
                          Cutoff& cutoff) {
  Fleet fleet(problem, depots);
  Waiting waiting(problem, finder);
  for (int left = problem.tasks(); left > 0 && !fleet.turns().empty() && !cutoff.is_due();) {
    const int agent = fleet.turns().begin()->second;
    int task = 0;
    Neighbour place{kNone, 0};
    if (fleet.position(agent) == kNone) {
      for (; task < problem.tasks(); ++task) {
        if (!waiting.is_served(task)) place.node = fleet.place_for(agent, task);
        if (place.node != kNone) break;
      }
    } else if (waiting.may_fit(fleet.room(agent))) {
      place = finder.nearest(fleet.position(agent), fleet.room(agent));
      if (place.node != kNone) task = waiting.first_that_fits(place.node, fleet.room(agent));
    }
    if (place.node != kNone) {
      waiting.take(task);
      fleet.serve(agent, task, place);
      --left;
    } else if (fleet.is_loaded(agent)) {
      fleet.unload(agent);
    } else {
      fleet.retire(agent);
    }
  }
  std::vector<int> rest;
  for (int task = 0; task < problem.tasks(); ++task) {
    if (!waiting.is_served(task)) rest.push_back(task);
  }
  std::ranges::stable_sort(rest, {}, [&](int task) { return problem.places(task).front(); });
  for (const int task : rest) fleet.serve_unmeasured(task);
  return fleet.finish();
}

Itineraries given_order(const Problem& problem, std::span<const int> sequence, Finder& finder,
                        std::span<const Neighbour> depots, Cutoff& cutoff) {
  Fleet fleet(problem, depots);
  for (int turn = 0; turn < problem.tasks(); ++turn) {
    const int task = sequence.empty() ? turn : sequence[turn];
    const bool distance_matters = problem.agents().size() > 1 || problem.places(task).size() > 1;
    if (distance_matters && cutoff.is_due()) {
      fleet.serve_unmeasured(task);
      continue;
    }
    const int agent = fleet.ready_for(task);
    Neighbour place{fleet.place_for(agent, task), 0};
    if (distance_matters && fleet.position(agent) != kNone) {
      for (const int node : problem.places(task)) finder.set_load(node, 0);
      place = finder.nearest(fleet.position(agent), 0);
      for (const int node : problem.places(task)) finder.set_load(node, Finder::kNothing);
    }
    if (place.node != kNone) fleet.serve(agent, task, place);
  }
  Itineraries itineraries = fleet.finish();
  // With depots or other agents, the strategy's own choices depend on where the agent stands.
  if (problem.has(Feature::choices) && problem.agents().size() == 1 &&
      problem.depots().size() <= 1) {
    choose_places(
        problem, problem.agents().front(), itineraries.front(),
        [&](int a, int b) { return finder.distance(a, b); }, cutoff);
  }
  return itineraries;
}

}  // namespace gridtour
