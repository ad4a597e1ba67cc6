#include "order/vrp/bound/trip_bound.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace gridtour {
namespace {

/// 0 where there is nothing to reach, which is always a safe value for a lower bound.
Cost reach(const std::vector<Cost>& distances, int node) {
  if (distances.empty() || node == kNone || distances[node] >= kUnreachable) return 0;
  return distances[node];
}

Cost capped_sum(Cost a, Cost b) { return std::min(kUnreachable, a + b); }

class TripBound {
 public:
  TripBound(const Problem& problem, const TripBoundInput& input)
      : problem_(problem), input_(input) {}

  [[nodiscard]] Cost value() const {
    const auto agents = static_cast<Cost>(problem_.agents().size());
    // A route needs no more than one depot before each task, and one before its end.
    const Cost lost = input_.slack * 2 * (problem_.tasks() + agents);
    Cost idle_total = 0;
    Cost longest = dearest_task();
    for (const CompiledAgent& agent : problem_.agents()) {
      idle_total += idle_cost(agent);
      longest = std::max(longest, idle_cost(agent));
    }
    const Cost total = std::max({spanning(), std::max({longest, idle_total, radial()}) - lost, {}});
    if (problem_.objective() == Objective::total) return total;
    return std::max(longest - lost, (total + agents - 1) / agents);
  }

 private:
  template <class Price>
  [[nodiscard]] Cost at_best_place(int task, Price price) const {
    Cost best = kUnreachable;
    for (const int node : problem_.places(task)) best = std::min(best, price(node));
    return best;
  }

  [[nodiscard]] Cost idle_cost(const CompiledAgent& agent) const {
    if (agent.start == kNone || agent.end == kNone) return 0;
    return std::max(reach(input_.to_end, agent.start), reach(input_.to_start, agent.end));
  }

  /// Some route goes from a start to this task, to a depot if it has a load, and on to an end.
  [[nodiscard]] Cost dearest_task() const {
    bool all_start = true;
    bool all_end = true;
    Cost depot_to_end = kUnreachable;
    for (const CompiledAgent& agent : problem_.agents()) {
      all_start = all_start && agent.start != kNone;
      all_end = all_end && agent.end != kNone;
      depot_to_end = std::min(depot_to_end, reach(input_.to_depot, agent.end));
    }
    Cost dearest = 0;
    for (int task = 0; task < problem_.tasks(); ++task) {
      const auto price = [&](int node) {
        const Cost there = all_start ? reach(input_.to_start, node) : 0;
        const Cost back = all_end ? reach(input_.to_end, node) : 0;
        if (problem_.loads()[task] == 0) return there + back;
        return there + std::max(back, reach(input_.to_depot, node) + depot_to_end);
      };
      dearest = std::max(dearest, at_best_place(task, price));
    }
    return dearest;
  }

  /// The least that all trips cost, if each costs at least the price of any load that it carries:
  /// loads are packed dearest first, and may be split.
  template <class Price>
  [[nodiscard]] Cost packed_trips(Price price) const {
    const Load capacity =
        std::ranges::max(problem_.agents(), {}, &CompiledAgent::capacity).capacity;
    std::vector<std::pair<Cost, Load>> loads;
    for (int task = 0; task < problem_.tasks(); ++task) {
      if (problem_.loads()[task] == 0) continue;
      loads.emplace_back(at_best_place(task, price), problem_.loads()[task]);
    }
    std::ranges::sort(loads, std::greater<>());
    Cost total = 0;
    Load room = 0;
    for (const auto& [cost, load] : loads) {
      if (load > room) {
        total += cost;
        room += capacity;
      }
      if (capacity == kUnlimited) break;
      room -= load;
    }
    return total;
  }

  /// A trip goes out to its farthest load and back. A first trip saves what its start is ahead.
  [[nodiscard]] Cost radial() const {
    if (problem_.depots().empty()) return 0;
    Cost head_starts = 0;
    Cost last_legs = 0;
    for (const CompiledAgent& agent : problem_.agents()) {
      head_starts += reach(input_.to_depot, agent.start);
      last_legs += std::min(idle_cost(agent), reach(input_.to_depot, agent.end));
    }
    const Cost from_depots =
        packed_trips([&](int node) { return 2 * reach(input_.to_depot, node); }) - head_starts;
    if (head_starts == 0) return from_depots + last_legs;
    const Cost from_either = packed_trips([&](int node) {
      const Cost back = reach(input_.to_depot, node);
      return back + std::min(back, reach(input_.to_start, node));
    });
    return std::max(from_depots, from_either) + last_legs;
  }

  /// The routes connect all nodes, once those that they may miss, and they themselves, are tied to
  /// one hub.
  [[nodiscard]] Cost spanning() const {
    if (input_.tree == 0 || problem_.has(Feature::choices) || problem_.tasks() == 0) return 0;
    std::vector<bool> visited(problem_.regions().size());
    for (const int node : problem_.place_nodes()) visited[node] = true;
    std::vector<int> starts;
    std::vector<int> ends;
    for (const CompiledAgent& agent : problem_.agents()) {
      if (agent.start != kNone) starts.push_back(agent.start);
      if (agent.end != kNone) ends.push_back(agent.end);
    }
    for (const int node : starts) visited[node] = true;
    for (const int node : ends) visited[node] = true;
    const bool loaded = std::ranges::any_of(problem_.loads(), [](Load load) { return load > 0; });
    if (loaded && problem_.depots().size() == 1) visited[problem_.depots().front()] = true;

    if (problem_.agents().size() == 1 && std::ranges::count(visited, false) == 0)
      return input_.tree;
    return input_.tree -
           std::min({ties(starts, input_.to_start, visited), ties(ends, input_.to_end, visited),
                     ties(problem_.depots(), input_.to_depot, visited)});
  }

  /// kUnreachable unless `hubs` are all one node.
  [[nodiscard]] Cost ties(const std::vector<int>& hubs, const std::vector<Cost>& to_hub,
                          const std::vector<bool>& visited) const {
    if (to_hub.empty() || hubs.empty()) return kUnreachable;
    if (std::ranges::min(hubs) != std::ranges::max(hubs)) return kUnreachable;
    const auto tie = [&](int node) { return node == kNone ? kUnreachable : to_hub[node]; };
    Cost total = 0;
    for (const CompiledAgent& agent : problem_.agents()) {
      total = capped_sum(total, std::min(tie(agent.start), tie(agent.end)));
    }
    for (std::size_t node = 0; node < visited.size(); ++node) {
      if (!visited[node]) total = capped_sum(total, to_hub[node]);
    }
    return total;
  }

  const Problem& problem_;
  const TripBoundInput& input_;
};

}  // namespace

Cost trip_bound(const Problem& problem, const TripBoundInput& input) {
  return TripBound(problem, input).value();
}

}  // namespace gridtour
