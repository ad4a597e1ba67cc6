#include "order/places.hpp"

#include <vector>

namespace gridtour {
namespace {

struct Label {
  int node = kNone;  // kNone: anywhere.
  int previous = kNone;
  Cost cost = 0;
};

}  // namespace

Cost choose_places(const Problem& problem, const CompiledAgent& agent, Itinerary& itinerary,
                   const Measure& distance, Cutoff& cutoff) {
  if (itinerary.empty())
    return agent.start == kNone || agent.end == kNone ? 0 : distance(agent.start, agent.end);
  std::vector<Label> labels;
  std::size_t layer = 0;
  const auto add_layer = [&](std::span<const int> nodes) {
    const std::size_t end = labels.size();
    for (const int node : nodes) {
      if (cutoff.is_due()) return;
      Label best{node, kNone, kUnreachable};
      for (std::size_t k = layer; k < end; ++k) {
        const bool is_free = labels[k].node == kNone || node == kNone;
        const Cost cost =
            std::min(kUnreachable, labels[k].cost + (is_free ? 0 : distance(labels[k].node, node)));
        if (cost < best.cost || k == layer) best = {node, static_cast<int>(k), cost};
      }
      labels.push_back(best);
    }
    layer = end;
  };

  // A loop is tried from each place of its first task.
  const std::span starts =
      agent.loops ? problem.places(itinerary.front().task) : std::span(&agent.start, 1);
  Cost least = kUnreachable;
  for (const int& start : starts) {
    labels.assign(1, {start});
    layer = 0;
    for (const Visit& visit : itinerary) {
      if (agent.loops && &visit == itinerary.data()) {
        add_layer({&start, 1});
      } else {
        add_layer(visit.task == kNone ? std::span(&visit.node, 1) : problem.places(visit.task));
      }
    }
    add_layer({agent.loops ? &start : &agent.end, 1});
    if (cutoff.was_due()) break;
    if (labels.back().cost >= least) continue;
    least = labels.back().cost;
    int label = labels.back().previous;
    for (auto visit = itinerary.rbegin(); visit != itinerary.rend(); ++visit) {
      visit->node = labels[label].node;
      label = labels[label].previous;
    }
  }
  return least;
}

}  // namespace gridtour
