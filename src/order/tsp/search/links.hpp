// Tours, and sets of cycles and paths, as each node's two edges.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour {

/// The weight of the fixed edge: no exchange can gain by removing it.
inline constexpr Cost kFixedWeight = -kUnreachable;

/// A node's two edges, in no particular order. A missing one leads to kNone.
struct Links {
  std::array<int, 2> nodes{kNone, kNone};
  std::array<int, 2> born{};  ///< The chain of a trial that added the edge; 0 outside trials.
  std::array<Cost, 2> weights{};

  [[nodiscard]] int side_of(int node) const { return static_cast<int>(nodes[1] == node); }
  [[nodiscard]] bool has(int node) const { return nodes[0] == node || nodes[1] == node; }
  [[nodiscard]] Cost weight_to(int node) const { return weights[side_of(node)]; }
  void cut(int node) { nodes[side_of(node)] = kNone; }
  void join(int node, Cost weight, int chain = 0) {
    const int side = side_of(kNone);
    nodes[side] = node;
    weights[side] = weight;
    born[side] = chain;
  }
};

inline void link(std::span<Links> links, const Edge& edge) {
  links[edge.a].join(edge.b, edge.cost);
  links[edge.b].join(edge.a, edge.cost);
}

inline void relink(std::span<Links> links, std::span<const Edge> removed,
                   std::span<const Edge> added) {
  for (const Edge& edge : removed) {
    links[edge.a].cut(edge.b);
    links[edge.b].cut(edge.a);
  }
  for (const Edge& edge : added) link(links, edge);
}

/// Lists the nodes of a cycle, or of a path from one of its ends.
inline void walk_from(std::span<const Links> links, int start, std::vector<int>& nodes) {
  nodes.clear();
  int node = start;
  int previous = links[start].has(kNone) ? kNone : links[start].nodes[0];
  do {
    nodes.push_back(node);
    previous = std::exchange(node, links[node].nodes[0] ^ links[node].nodes[1] ^ previous);
  } while (node != kNone && node != start);
}

/// A swap of two edges that joins two cycles.
struct Patch {
  std::array<Edge, 2> removed{};
  std::array<Edge, 2> added{};
  Cost cost = kUnreachable;  ///< kUnreachable: none was found.
};

}  // namespace gridtour
