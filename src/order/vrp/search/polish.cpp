#include "order/vrp/search/polish.hpp"

#include <algorithm>
#include <numeric>

namespace gridtour::vrp {
namespace {

/// Ruin and recreate orders trips with fewer tasks well enough by itself.
constexpr int kLongTrip = 60;

Cost length_of(std::span<const int> nodes, const Measure& measure) {
  Cost length = 0;
  for (std::size_t k = 1; k < nodes.size(); ++k) length += measure(nodes[k - 1], nodes[k]);
  return length;
}

/// Puts the visits in the order of `nodes`, which are their nodes.
void reorder(std::span<Visit> visits, std::span<const int> nodes) {
  std::vector<Visit> by_node(visits.begin(), visits.end());
  std::ranges::stable_sort(by_node, {}, &Visit::node);
  std::vector<int> positions(nodes.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::stable_sort(positions, {}, [&](int position) { return nodes[position]; });
  for (std::size_t k = 0; k < by_node.size(); ++k) visits[positions[k]] = by_node[k];
}

/// Where the trip has no node to come from or to go to, its own first or last visit stays.
void polish_trip(int from, std::span<Visit> visits, int to,
                 const std::function<void(std::vector<int>&)>& polish, const Measure& measure) {
  if (from == kNone) {
    from = visits.front().node;
    visits = visits.subspan(1);
  }
  if (to == kNone) {
    to = visits.back().node;
    visits = visits.first(visits.size() - 1);
  }
  std::vector<int> nodes{from};
  for (const Visit& visit : visits) nodes.push_back(visit.node);
  nodes.push_back(to);
  const Cost before = length_of(nodes, measure);
  polish(nodes);
  if (length_of(nodes, measure) < before)
    reorder(visits, std::span(nodes).subspan(1, visits.size()));
}

}  // namespace

bool has_long_trip(std::span<const Itinerary> plan) {
  for (const Itinerary& visits : plan) {
    int size = 0;
    for (const Visit& visit : visits) {
      size = visit.task == kNone ? 0 : size + 1;
      if (size == kLongTrip) return true;
    }
  }
  return false;
}

void polish_long_trips(const Problem& problem, Itineraries& plan,
                       const std::function<void(std::vector<int>&)>& polish, const Measure& measure,
                       const Budget& budget) {
  for (std::size_t index = 0; index < plan.size(); ++index) {
    const CompiledAgent& agent = problem.agents()[index];
    Itinerary& visits = plan[index];
    int from = agent.start;
    for (auto first = visits.begin(); first != visits.end();) {
      const auto unload = std::ranges::find(first, visits.end(), kNone, &Visit::task);
      const int end = agent.loops ? first->node : agent.end;
      const int to = unload == visits.end() ? end : unload->node;
      if (unload - first >= kLongTrip) {
        if (budget.spent()) return;
        polish_trip(from, {first, unload}, to, polish, measure);
      }
      from = to;
      first = unload == visits.end() ? unload : unload + 1;
    }
  }
}

}  // namespace gridtour::vrp
