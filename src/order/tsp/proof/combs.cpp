#include "order/tsp/proof/combs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "order/tsp/proof/cut_tree.hpp"

namespace gridtour::proof {
namespace {

constexpr std::int64_t kWorkPerGraphEdge = 120;
constexpr std::int64_t kWorkPerHandleNode = 30;

/// A comb is broken when the edges that leave its handle weigh less than 1 in all. An edge weighs
/// its use; or, if its two ends are a tooth, that and the tooth's crossings less 3.
class BlossomFinder {
 public:
  BlossomFinder(const ShrunkSupport& shrunk, double slack, ProofState& state)
      : shrunk_(shrunk),
        graph_(shrunk.graph()),
        most_weight_(1 + slack),
        state_(state),
        in_handle_(graph_.size()),
        in_tooth_(graph_.size()) {}

  void add_to(std::vector<CutPtr>& cuts) {
    state_.charge(kWorkPerGraphEdge * std::ssize(graph_.edges()));
    std::vector<UsedEdge> weighed;
    for (const UsedEdge& edge : graph_.edges()) {
      const double weight = std::min(edge.use, tooth_weight(edge));
      if (weight > kRoundOff) weighed.push_back({edge.a, edge.b, weight});
    }
    const Support weights(graph_.size(), std::move(weighed));
    for (NodeSet& handle : small_tree_cuts(weights, 1 - kLeastViolation, state_)) {
      if (CutPtr cut = comb_on(std::move(handle))) cuts.push_back(std::move(cut));
    }
  }

 private:
  static constexpr int kMostRepairs = 8;

  [[nodiscard]] double tooth_weight(const UsedEdge& edge) const {
    return graph_.degree(edge.a) + graph_.degree(edge.b) - edge.use - 3;
  }

  /// Picks the best odd number of teeth, and returns the comb's weight.
  double choose_teeth(const NodeSet& handle) {
    state_.charge(kWorkPerHandleNode * std::ssize(handle));
    in_handle_.assign(handle);
    teeth_.clear();
    double weight = 0;
    double least_change = most_weight_;
    int changed = kNone;
    for (const int node : handle) {
      for (const Support::Arc& arc : graph_.arcs(node)) {
        if (in_handle_.has(arc.to)) continue;
        const double as_tooth = tooth_weight(graph_.edges()[arc.edge]);
        weight += std::min(arc.use, as_tooth);
        if (as_tooth < arc.use) teeth_.push_back(arc.edge);
        if (std::abs(as_tooth - arc.use) < least_change) {
          least_change = std::abs(as_tooth - arc.use);
          changed = arc.edge;
        }
      }
    }
    if (teeth_.size() % 2 == 1) return weight;
    if (std::erase(teeth_, changed) == 0 && changed != kNone) teeth_.push_back(changed);
    return weight + least_change;
  }

  int node_of_two_teeth() {
    in_tooth_.clear();
    for (const int tooth : teeth_) {
      for (const int node : {graph_.edges()[tooth].a, graph_.edges()[tooth].b}) {
        if (in_tooth_.has(node)) return node;
        in_tooth_.add(node);
      }
    }
    return kNone;
  }

  /// Where two teeth meet, the comb is no weaker with that node on the handle's other side.
  CutPtr comb_on(NodeSet handle) {
    for (int repair = 0; repair <= kMostRepairs; ++repair) {
      if (choose_teeth(handle) >= most_weight_ || teeth_.size() < 3) break;
      const int shared = node_of_two_teeth();
      if (shared == kNone) return expanded_comb(handle);
      if (std::erase(handle, shared) == 0) handle.push_back(shared);
    }
    return nullptr;
  }

  [[nodiscard]] CutPtr expanded_comb(const NodeSet& handle) const {
    std::vector<NodeSet> sets{shrunk_.expand(handle)};
    for (const int tooth : teeth_) {
      sets.push_back(shrunk_.expand({{graph_.edges()[tooth].a, graph_.edges()[tooth].b}}));
    }
    return comb_cut(std::move(sets), state_.size());
  }

  const ShrunkSupport& shrunk_;
  const Support& graph_;
  double most_weight_;
  ProofState& state_;
  NodeMarks in_handle_;
  NodeMarks in_tooth_;
  std::vector<int> teeth_;
};

/// Shrinks each path of whole edges to a single edge, and now and then that edge too, so that the
/// merged nodes stay tight. Returns false if there is no whole edge left.
bool shrink_some_paths(ShrunkSupport& shrunk, Random& random) {
  const Support& graph = shrunk.graph();
  const auto onward = [&](int node, int previous) {
    for (const Support::Arc& arc : graph.arcs(node)) {
      if (arc.use > 1 - kRoundOff && arc.to != previous) return arc.to;
    }
    return kNone;
  };
  std::vector<bool> seen(graph.size());
  bool any = false;
  NodeSet path;
  for (int end = 0; end < graph.size(); ++end) {
    const int second = onward(end, kNone);
    if (seen[end] || second == kNone || onward(end, second) != kNone) continue;
    path.clear();
    for (int node = end, previous = kNone; node != kNone && !seen[node];) {
      seen[node] = true;
      path.push_back(node);
      node = onward(node, std::exchange(previous, node));
    }
    const int kept = random.below(2) == 0 ? kNone : 1 + random.below(std::ssize(path) - 1);
    for (int i = 1; i < std::ssize(path); ++i) {
      if (i != kept) shrunk.merge(path[i - 1], path[i]);
    }
    any = any || path.size() > 1;
  }
  return any;
}

}  // namespace

std::vector<CutPtr> find_blossoms(const Support& support, double slack, ProofState& state) {
  std::vector<CutPtr> cuts;
  const ShrunkSupport unshrunk(support);
  BlossomFinder(unshrunk, slack, state).add_to(cuts);
  return cuts;
}

std::vector<CutPtr> find_combs(const Support& support, double slack, Random& random,
                               ProofState& state) {
  constexpr int kLeastCombNodes = 6;
  std::vector<CutPtr> cuts;
  ShrunkSupport shrunk(support);
  while (shrunk.graph().size() > kLeastCombNodes && !state.must_stop() &&
         shrink_some_paths(shrunk, random)) {
    if (shrunk.shrink()) BlossomFinder(shrunk, slack, state).add_to(cuts);
  }
  return cuts;
}

}  // namespace gridtour::proof
