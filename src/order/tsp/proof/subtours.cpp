#include "order/tsp/proof/subtours.hpp"

#include <queue>
#include <utility>

namespace gridtour::proof {
namespace {

constexpr double kEnoughCrossing = 2 - kLeastViolation;
constexpr std::int64_t kWorkPerShrunkEdge = 60;

/// Merges pairs in which one node gives the other half of its degree: moving that node to its
/// partner's side makes no cut larger.
void merge_close_pairs(ShrunkSupport& shrunk) {
  const Support& graph = shrunk.graph();
  std::vector<bool> paired(graph.size());
  for (const UsedEdge& edge : graph.edges()) {
    if (paired[edge.a] || paired[edge.b]) continue;
    if (2 * edge.use + kRoundOff < std::min(graph.degree(edge.a), graph.degree(edge.b))) continue;
    paired[edge.a] = paired[edge.b] = true;
    shrunk.merge(edge.a, edge.b);
  }
}

/// In a maximum-adjacency order, no cut between an edge's ends is smaller than the later end's
/// attachment once that edge is counted. A node whose own cut is broken has been reported, and is
/// merged too, so that the search goes on.
void merge_inseparable(ShrunkSupport& shrunk) {
  const Support& graph = shrunk.graph();
  std::vector<double> attachment(graph.size());
  std::vector<bool> ordered(graph.size());
  std::priority_queue<std::pair<double, int>> queue;
  for (int start = 0; start < graph.size(); ++start) {
    if (!ordered[start]) queue.emplace(0, start);
    while (!queue.empty()) {
      const int node = queue.top().second;
      queue.pop();
      if (ordered[node]) continue;
      ordered[node] = true;
      for (const Support::Arc& arc : graph.arcs(node)) {
        if (ordered[arc.to]) continue;
        attachment[arc.to] += arc.use;
        queue.emplace(attachment[arc.to], arc.to);
        const double enough = std::min(kEnoughCrossing, graph.degree(arc.to) - kRoundOff);
        if (attachment[arc.to] >= enough) shrunk.merge(node, arc.to);
      }
    }
  }
}

}  // namespace

std::vector<CutPtr> find_subtours(const Support& support, ProofState& state) {
  std::vector<CutPtr> cuts;
  std::vector<std::size_t> reported_size(support.size());  // By a reported set's first member.
  ShrunkSupport shrunk(support);
  while (!shrunk.graph().edges().empty() && !state.must_stop()) {
    state.charge(kWorkPerShrunkEdge * std::ssize(shrunk.graph().edges()));
    merge_close_pairs(shrunk);
    if (!shrunk.shrink()) {
      merge_inseparable(shrunk);
      shrunk.shrink();
    }
    for (int node = 0; node < shrunk.graph().size(); ++node) {
      if (shrunk.graph().degree(node) >= kEnoughCrossing) continue;
      NodeSet set = shrunk.expand({&node, 1});
      if (std::exchange(reported_size[set.front()], set.size()) == set.size()) continue;
      if (CutPtr cut = subtour_cut(std::move(set), support.size())) cuts.push_back(std::move(cut));
    }
  }
  return cuts;
}

std::vector<CutPtr> find_loose_stretches(const Support& support, ProofState& state) {
  const int size = support.size();
  const std::vector<int>& tour = state.tour();
  std::vector<int> places(size);
  for (int place = 0; place < size; ++place) places[tour[place]] = place;
  std::vector<CutPtr> cuts;
  // Each place's use of the edges back to places from `first` on.
  std::vector<double> backward(size);
  for (int first = size - 1; first >= 0 && !state.must_stop(); --first) {
    double from_before = 0;
    for (const Support::Arc& arc : support.arcs(tour[first])) {
      if (places[arc.to] > first) backward[places[arc.to]] += arc.use;
      if (places[arc.to] == first - 1) from_before = arc.use;
    }
    if (from_before > 1 - kRoundOff) continue;  // One more node would make the cut no larger.
    state.charge(2 * std::int64_t{size - first});
    double crossing = 0;
    double least = kEnoughCrossing;
    int end = kNone;
    for (int last = first; last < size - (first == 0 ? 1 : 0); ++last) {
      crossing += 2 - 2 * backward[last];
      if (crossing < least - kRoundOff) {
        least = crossing;
        end = last + 1;
      }
    }
    if (end != kNone) cuts.push_back(subtour_cut({tour.begin() + first, tour.begin() + end}, size));
  }
  return cuts;
}

}  // namespace gridtour::proof
