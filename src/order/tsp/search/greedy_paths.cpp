#include "order/tsp/search/greedy_paths.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "order/tsp/blocks.hpp"
#include "order/tsp/rank.hpp"

namespace gridtour {
namespace {

/// Edges are `ranked` by their dislike and their place among the candidates.
class GreedyMatcher {
 public:
  GreedyMatcher(const CandidateGraph& graph, const Dislike& dislike)
      : graph_(graph), dislike_(dislike), links_(graph.shape.size()), far_ends_(links_.size()) {
    std::iota(far_ends_.begin(), far_ends_.end(), 0);
  }

  std::vector<Links> run(Workers& workers) {
    const TourShape& shape = graph_.shape;
    const auto fixed = shape.fixed_edge();
    const auto join_fixed = [&] { offer({fixed->first, fixed->second, kFixedWeight}); };
    const bool is_one_block = Block::count(shape.nodes) == 1;
    if (fixed && is_one_block) join_fixed();
    std::vector<std::vector<std::uint64_t>> deferred(Block::count(shape.nodes));
    for_each_block(workers, shape.nodes, [&](const Block& block, int /*worker*/) {
      std::vector<char> waits(block.size());
      if (fixed && !is_one_block) {
        for (const int end : {fixed->first, fixed->second}) {
          if (block.has(end)) waits[end - block.begin] = 1;
        }
      }
      deferred[block.number] = match_within(block, waits);
    });
    if (fixed && !is_one_block) join_fixed();
    std::vector<std::uint64_t> rest = joined(std::move(deferred));
    sort_by_rank(rest);
    for (const std::uint64_t key : rest) offer(edge_of(key));
    return std::move(links_);
  }

 private:
  [[nodiscard]] Edge edge_of(std::uint64_t key) const {
    const Candidate& candidate = graph_.candidates[item_of(key)];
    return {item_of(key) / graph_.width, candidate.node, candidate.weight};
  }

  [[nodiscard]] bool is_full(int node) const { return far_ends_[node] == kNone; }

  void offer(const Edge& edge) {
    const int first = far_ends_[edge.a];
    const int last = far_ends_[edge.b];
    if (first == kNone || last == kNone || first == edge.b) return;
    far_ends_[edge.a] = far_ends_[edge.b] = kNone;
    far_ends_[first] = last;
    far_ends_[last] = first;
    link(links_, edge);
  }

  [[nodiscard]] std::vector<std::uint64_t> edges_from(const Block& block) const {
    std::vector<std::uint64_t> edges;
    for (int node = block.begin; node < block.end; ++node) {
      for (const Candidate& candidate : graph_.candidates_of(node)) {
        if (std::isinf(candidate.alpha)) continue;
        const bool listed_twice =
            node > candidate.node && block.has(candidate.node) &&
            std::ranges::count(graph_.candidates_of(candidate.node), node, &Candidate::node) > 0;
        if (listed_twice) continue;
        edges.push_back(ranked(dislike_(node, candidate), &candidate - graph_.candidates.data()));
      }
    }
    sort_by_rank(edges);
    return edges;
  }

  /// Returns the edges that must wait: those that leave the block, and all later ones at their
  /// nodes, since what becomes of these depends on the first.
  std::vector<std::uint64_t> match_within(const Block& block, std::vector<char>& waits) {
    std::vector<std::uint64_t> deferred;
    for (const std::uint64_t key : edges_from(block)) {
      if (is_full(item_of(key) / graph_.width)) continue;
      const Edge edge = edge_of(key);
      if (block.has(edge.b)) {
        if (is_full(edge.b)) continue;
        if (waits[edge.a - block.begin] + waits[edge.b - block.begin] == 0) {
          offer(edge);
          continue;
        }
        waits[edge.b - block.begin] = 1;
      }
      waits[edge.a - block.begin] = 1;
      deferred.push_back(key);
    }
    return deferred;
  }

  const CandidateGraph& graph_;
  const Dislike& dislike_;
  std::vector<Links> links_;
  std::vector<int> far_ends_;  // For each end of a path, the other; kNone within a path.
};

}  // namespace

std::vector<Links> greedy_paths(const CandidateGraph& graph, const Dislike& dislike,
                                Workers& workers) {
  return GreedyMatcher(graph, dislike).run(workers);
}

}  // namespace gridtour
