#include "order/tsp/search/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "order/tsp/blocks.hpp"
#include "order/tsp/bound/alpha.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

constexpr int kNearest = 5;
constexpr float kFar = std::numeric_limits<float>::infinity();

bool is_lighter(const Candidate& a, const Candidate& b) {
  return std::tie(a.weight, a.node) < std::tie(b.weight, b.node);
}

std::span<Candidate> list_of(CandidateGraph& graph, int node) {
  const auto width = static_cast<std::size_t>(graph.width);
  return {&graph.candidates[node * width], width};
}

/// Keeps the list sorted by `rank`, and drops the last.
template <class Rank>
void offer(std::span<Candidate> list, const Candidate& candidate, Rank&& rank) {
  const float own = rank(candidate);
  std::size_t slot = list.size() - 1;
  if (own >= rank(list[slot])) return;
  for (; slot > 0 && own < rank(list[slot - 1]); --slot) list[slot] = list[slot - 1];
  list[slot] = candidate;
}

/// Far longer than all but the longest tenth of the tree's edges.
Cost bridge_cost(std::span<const Edge> edges, std::span<const float> alphas) {
  constexpr Cost kBridgeLength = 6;
  std::vector<Cost> costs;
  for (std::size_t k = 0; k < alphas.size(); ++k) {
    if (alphas[k] == kInTheTree) costs.push_back(edges[k].cost);
  }
  const auto tenth = costs.begin() + std::ssize(costs) * 9 / 10;
  std::ranges::nth_element(costs, tenth);
  return kBridgeLength * *tenth;
}

void choose_edges(CandidateGraph& graph, std::span<const Edge> edges, std::span<const float> alphas,
                  Workers& workers) {
  constexpr float kLengthShare = 0.02F;  // Among equally good edges, the short ones win.
  // Penalties settle slowly over long distances, so a bridge's alpha is trusted less.
  constexpr float kBridgeLengthShare = 0.15F;
  const auto for_each_candidate = [&](auto&& visit) {
    const auto visit_end = [&](int k, int node, int other) {
      const Cost cost = edges[k].cost;
      const Cost weight = cost + graph.penalties[node] + graph.penalties[other];
      const float alpha =
          std::max(0.0F, alphas[k]) + kLengthShare * static_cast<float>(cost) +
          kBridgeLengthShare * static_cast<float>(std::max<Cost>(0, cost - graph.bridge_cost));
      visit(node, Candidate{other, alpha, weight}, cost);
    };
    std::vector<std::vector<int>> leaving(Block::count(graph.shape.nodes));
    for_each_block(workers, graph.shape.nodes, [&](const Block& block, int /*worker*/) {
      const auto [first, last] = block.range_in(edges);
      for (int k = first; k < last; ++k) {
        visit_end(k, edges[k].a, edges[k].b);
        if (block.has(edges[k].b)) {
          visit_end(k, edges[k].b, edges[k].a);
        } else {
          leaving[block.number].push_back(k);
        }
      }
    });
    for (const int k : joined(std::move(leaving))) visit_end(k, edges[k].b, edges[k].a);
  };
  for_each_candidate([&](int node, const Candidate& candidate, Cost /*cost*/) {
    offer(list_of(graph, node).first(kNearest), candidate,
          [](const Candidate& c) { return c.alpha; });
  });

  // An edge between clusters has a large alpha beside those within one, but not for its length.
  constexpr float kBridgeShare = 0.5F;
  for_each_candidate([&](int node, const Candidate& candidate, Cost cost) {
    const std::span<Candidate> list = list_of(graph, node);
    if (candidate.alpha > kBridgeShare * static_cast<float>(cost) ||
        std::ranges::count(list, candidate.node, &Candidate::node) > 0) {
      return;
    }
    offer(list.subspan(kNearest, effort::bridge_candidates(graph.shape.nodes)), candidate,
          [&](const Candidate& c) {
            return c.alpha / static_cast<float>(c.weight - graph.penalties[node] -
                                                graph.penalties[c.node] + 1);
          });
  });
}

Cost typical_cost(const CandidateGraph& graph) {
  Cost total = 0;
  for (int node = 0; node < graph.shape.nodes; ++node) {
    const Candidate& best = graph.candidates_of(node).front();
    total += best.weight - graph.penalties[node] - graph.penalties[best.node];
  }
  return total / graph.shape.nodes + 1;
}

/// The likely ends are the nodes with the least penalties. The free node is made to look like a
/// long edge away from them, so that only exchanges with much to gain try it.
void join_free_node(CandidateGraph& graph) {
  constexpr Cost kLongEdge = 2;
  const int free_node = graph.shape.free_node();
  std::vector<Candidate> ends;
  ends.reserve(free_node);
  for (int node = 0; node < free_node; ++node) ends.push_back({node, kFar, graph.penalties[node]});
  const auto list = list_of(graph, free_node);
  std::ranges::partial_sort_copy(ends, list, is_lighter);
  const Cost penalty = graph.penalties[free_node] = kLongEdge * graph.typical_cost;
  for (Candidate& end : list) end.weight += end.node == free_node ? 0 : penalty;
  constexpr std::ptrdiff_t kLikelyEnds = 40;
  const auto unlikely = ends.begin() + std::min(kLikelyEnds, std::ssize(ends));
  std::ranges::nth_element(ends, unlikely, is_lighter);
  for (const Candidate& end : std::span(ends.begin(), unlikely)) {
    list_of(graph, end.node).back() = {free_node, kFar, end.weight + penalty};
  }
}

}  // namespace

CandidateGraph candidate_graph_of(const TourShape& shape, const HeldKarp& bound, Workers& workers) {
  const std::vector<float> alphas = bound.alphas(workers);
  CandidateGraph graph{
      .shape = shape,
      .penalties = std::vector<Cost>(shape.size()),
      .bridge_cost = bridge_cost(bound.edges(), alphas),
      .width = kNearest + effort::bridge_candidates(shape.nodes) + shape.size() - shape.nodes};
  std::ranges::transform(bound.penalties(), graph.penalties.begin(),
                         [](double penalty) { return std::llround(penalty); });
  graph.candidates.reserve(static_cast<std::size_t>(shape.size()) * graph.width);
  for (int node = 0; node < shape.size(); ++node) {
    graph.candidates.insert(graph.candidates.end(), graph.width, Candidate{node, kFar});
  }
  choose_edges(graph, bound.edges(), alphas, workers);
  graph.typical_cost = typical_cost(graph);
  if (shape.free_node() != kNone) join_free_node(graph);
  for_each_block(workers, shape.size(), [&](const Block& block, int /*worker*/) {
    for (int node = block.begin; node < block.end; ++node) {
      std::ranges::sort(list_of(graph, node), [](auto& a, auto& b) { return is_lighter(a, b); });
    }
  });
  return graph;
}

}  // namespace gridtour
