#include "order/greedy/single_loads.hpp"

#include <algorithm>
#include <array>

namespace gridtour {

bool has_single_loads(std::span<const CompiledAgent> agents, std::span<const int> depots,
                      std::span<const Load> loads) {
  if (agents.size() != 1 || depots.size() != 1 || loads.empty()) return false;
  std::array<Load, 2> lightest{kUnlimited, kUnlimited};
  for (const Load load : loads) {
    lightest = {std::min(lightest[0], load), std::min(lightest[1], std::max(lightest[0], load))};
  }
  return lightest[0] > 0 &&
         (loads.size() == 1 || lightest[0] + lightest[1] > agents.front().capacity);
}

Solution carry_singly(const Problem& problem, std::span<const Neighbour> from_depot,
                      std::span<const Neighbour> from_start) {
  const CompiledAgent& agent = problem.agents().front();
  const int depot = problem.depots().front();
  const auto nearest_place = [&](int task) {
    return std::ranges::min(problem.places(task), {}, [&](int at) { return from_depot[at].cost; });
  };

  // Without the triangle inequality, going to the depot empty-handed may be the best beginning.
  Visit first{kNone, depot};
  Cost first_extra = from_start[depot].cost;
  Cost cost = agent.end == kNone ? 0 : from_depot[agent.end].cost;
  for (int task = 0; task < problem.tasks(); ++task) {
    const Cost round_trip = 2 * from_depot[nearest_place(task)].cost;
    cost += round_trip;
    for (const int node : problem.places(task)) {
      const Cost extra = from_start[node].cost + from_depot[node].cost - round_trip;
      if (extra < first_extra || (extra == first_extra && first.task == kNone)) {
        first = {task, node};
        first_extra = extra;
      }
    }
  }

  Solution solution{Itineraries(1), cost + first_extra};
  Itinerary& itinerary = solution.itineraries.front();
  itinerary.reserve(2 * problem.loads().size() + 1);
  if (first.task != kNone) itinerary.push_back(first);
  itinerary.push_back({kNone, depot});
  for (int task = 0; task < problem.tasks(); ++task) {
    if (task == first.task) continue;
    itinerary.push_back({task, nearest_place(task)});
    itinerary.push_back({kNone, depot});
  }
  return solution;
}

}  // namespace gridtour
