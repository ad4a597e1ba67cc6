#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "order/tsp/search/candidate_graph.hpp"

namespace gridtour {

/// Raises each edge's alpha by a random part of `share` times its cost, for varied results.
struct Noise {
  std::uint64_t seed = 0;
  float share = 0;
};

/// How much an edge is disliked.
class Dislike {
 public:
  Dislike(const CandidateGraph& graph, const Noise& noise) : graph_(graph), noise_(noise) {}

  float operator()(int node, const Candidate& candidate) const {
    if (noise_.share == 0) return candidate.alpha;
    const Cost cost = candidate.weight - graph_.penalties[node] - graph_.penalties[candidate.node];
    const auto pair =
        static_cast<std::uint64_t>(node + 1) * (candidate.node + 1) + node + candidate.node;
    const float chance = static_cast<float>(Random::mix(pair + noise_.seed) >> 40) * 0x1p-24F;
    return candidate.alpha + chance * noise_.share * static_cast<float>(cost);
  }

 private:
  const CandidateGraph& graph_;
  Noise noise_;
};

}  // namespace gridtour
