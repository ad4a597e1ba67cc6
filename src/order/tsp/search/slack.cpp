#include "order/tsp/search/slack.hpp"

#include <algorithm>

namespace gridtour {

std::vector<float> slacks_of(const CandidateGraph& graph, std::span<const Links> links) {
  constexpr float kCostShare = 0.1F;
  std::vector<float> slacks(links.size());
  for (int node = 0; node < graph.shape.nodes; ++node) {
    const Cost second_lightest = graph.candidates_of(node)[1].weight;
    for (const int side : {0, 1}) {
      const Cost weight = links[node].weights[side];
      if (weight == kFixedWeight) continue;
      const Cost cost = weight - graph.penalties[node] - graph.penalties[links[node].nodes[side]];
      slacks[node] += static_cast<float>(std::max<Cost>(0, weight - second_lightest)) +
                      kCostShare * static_cast<float>(cost);
    }
  }
  return slacks;
}

}  // namespace gridtour
