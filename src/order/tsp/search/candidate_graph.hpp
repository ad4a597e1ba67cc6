#pragma once

#include <span>
#include <utility>
#include <vector>

#include "order/tsp/search/links.hpp"
#include "order/tsp/shape.hpp"
#include "problem/distances.hpp"

namespace gridtour {

struct Candidate {
  int node = 0;
  float alpha = 0;  ///< What the edge would add to the bound; near 0 for edges of good tours.
  Cost weight = kUnreachable;
};

/// What guides a tour search. Searches see each edge's weight: its cost plus both ends' penalties.
/// That changes every tour by the same amount, and makes good edges look short.
struct CandidateGraph {
  TourShape shape;
  std::vector<Cost> penalties;  ///< For every node, the free one too.
  Cost typical_cost = 0;        ///< Of an edge to a near neighbour.
  Cost bridge_cost = 0;         ///< An edge that costs more runs between clusters.
  int width = 0;                ///< Entries for each node in `candidates`.
  /// The edges worth adding, lightest first; padded with kUnreachable ones.
  std::vector<Candidate> candidates{};

  [[nodiscard]] std::span<const Candidate> candidates_of(int node) const {
    return {&candidates[static_cast<std::size_t>(node) * width], static_cast<std::size_t>(width)};
  }
};

template <Distances D>
class TourWeights {
 public:
  TourWeights(D distances, const CandidateGraph& graph)
      : distances_(std::move(distances)),
        penalties_(graph.penalties.data()),
        free_node_(graph.shape.free_node()) {}

  Cost operator()(int a, int b) { return below(a, b, kUnreachable); }

  Cost below(int a, int b, Cost limit) {
    const Cost penalty = penalties_[a] + penalties_[b];
    return touches_free(a, b) ? penalty : penalty + distances_.below(a, b, limit - penalty);
  }
  /// Improves on `best` if the cycles of `a` and `c` can be patched by an edge between the two.
  void try_patches(std::span<const Links> links, int a, int c, Cost across, Patch& best) {
    for (const int i : {0, 1}) {
      for (const int j : {0, 1}) {
        const Edge own{a, links[a].nodes[i], links[a].weights[i]};
        const Edge other{c, links[c].nodes[j], links[c].weights[j]};
        const Cost rest = across - own.cost - other.cost;
        const Cost limit = best.cost - rest;
        if (rest > kUnreachable / 2 || at_least(own.b, other.b) >= limit) continue;
        const Cost weight = below(own.b, other.b, limit);
        if (weight >= limit) continue;
        best = {{own, other}, {Edge{a, c, across}, Edge{own.b, other.b, weight}}, rest + weight};
      }
    }
  }

  [[nodiscard]] Cost at_least(int a, int b) const {
    return penalties_[a] + penalties_[b] + (touches_free(a, b) ? 0 : distances_.at_least(a, b));
  }

 private:
  [[nodiscard]] bool touches_free(int a, int b) const { return a == free_node_ || b == free_node_; }

  D distances_;
  const Cost* penalties_;
  int free_node_;
};

}  // namespace gridtour
