#include "order/tsp/proof/teeth.hpp"

#include <algorithm>

namespace gridtour::proof {
namespace {

constexpr double kLeastToothUse = 0.5;
constexpr double kLeastToothGain = 0.1;
constexpr std::size_t kMostToothNodes = 100;
constexpr std::int64_t kWorkPerToothNode = 15;

}  // namespace

ToothFitter::ToothFitter(const Support& support, ProofState& state)
    : support_(support),
      state_(state),
      teeth_by_edge_(support.edges().size()),
      marks_(support.size()) {
  for (const UsedEdge& edge : support.edges()) {
    if (edge.use > kLeastToothUse) stock(NodeSet{edge.a, edge.b});
  }
}

void ToothFitter::stock(const Cut& cut) {
  for (const NodeSet& set : cut.sets) {
    if (set.size() > 2 && set.size() <= kMostToothNodes) stock(set);
  }
}

void ToothFitter::stock(const NodeSet& nodes) {
  state_.charge(kWorkPerToothNode * std::ssize(nodes));
  if (!stocked_.insert(hash_of(nodes)).second) return;
  const double gain = 3 - support_.crossing(nodes);
  if (gain < kLeastToothGain) return;
  marks_.assign(nodes);
  for (const int node : nodes) {
    for (const Support::Arc& arc : support_.arcs(node)) {
      if (node > arc.to || !marks_.has(arc.to)) continue;
      teeth_by_edge_[arc.edge].push_back(static_cast<int>(teeth_.size()));
    }
  }
  teeth_.push_back({nodes, gain});
}

std::vector<int> ToothFitter::crossing_teeth(const NodeSet& handle) {
  std::vector<int> found;
  marks_.assign(handle);
  for (const int node : handle) {
    for (const Support::Arc& arc : support_.arcs(node)) {
      if (marks_.has(arc.to)) continue;
      found.insert(found.end(), teeth_by_edge_[arc.edge].begin(), teeth_by_edge_[arc.edge].end());
    }
  }
  state_.charge(kWorkPerToothNode * (std::ssize(handle) + std::ssize(found)));
  // A large tooth shuts out others, so it must gain a little more.
  const auto rank = [&](int index) {
    constexpr double kCostPerNode = 0.005;
    const Tooth& tooth = teeth_[index];
    return std::pair(kCostPerNode * static_cast<double>(tooth.nodes.size()) - tooth.gain, index);
  };
  std::sort(found.begin(), found.end(), [&](int p, int q) { return rank(p) < rank(q); });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

CutPtr ToothFitter::fit(const NodeSet& handle, double slack) {
  std::vector<int> chosen = crossing_teeth(handle);
  marks_.clear();
  std::size_t count = 0;
  for (const int index : chosen) {
    const NodeSet& nodes = teeth_[index].nodes;
    if (std::any_of(nodes.begin(), nodes.end(), [&](int n) { return marks_.has(n); })) continue;
    for (const int node : nodes) marks_.add(node);
    chosen[count++] = index;
  }
  if (count < 3) return nullptr;
  chosen.resize(count % 2 == 1 ? count : count - 1);
  double violation = 1 - support_.crossing(handle);
  for (const int index : chosen) violation += teeth_[index].gain;
  if (violation <= -slack) return nullptr;
  std::vector<NodeSet> sets{handle};
  for (const int index : chosen) sets.push_back(teeth_[index].nodes);
  return comb_cut(std::move(sets), support_.size());
}

}  // namespace gridtour::proof
