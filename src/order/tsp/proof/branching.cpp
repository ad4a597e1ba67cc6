#include "order/tsp/proof/branching.hpp"

#include <algorithm>
#include <cmath>

namespace gridtour::proof {
namespace {

/// Of each kind, one candidate is tried for so many nodes, up to a limit.
constexpr int kNodesPerCandidate = 15;
constexpr int kMostCandidates = 6;
constexpr int kStepsPerTrial = 20;
/// A set is a candidate if it is crossed about three times.
constexpr double kMostOffThree = 0.6;
/// As a share of the gap; it lets the other half's gain count when one half gains nothing.
constexpr double kLeastGainShare = 1e-4;

struct SplitCandidate {
  NodeSet set;
  double promise;
};

Split split_on(const NodeSet& set) {
  return {branch_cut(set, Cut::Kind::kAtMost), branch_cut(set, Cut::Kind::kAtLeast)};
}

/// Long edges that are half used move the bound most.
std::vector<SplitCandidate> edge_candidates(const Support& support, const CostMatrix& costs) {
  std::vector<SplitCandidate> candidates;
  for (const UsedEdge& edge : support.edges()) {
    const double doubt = std::min(edge.use, 1 - edge.use);
    if (doubt < kLeastViolation) continue;
    const auto length = static_cast<double>(costs(edge.a, edge.b) + 1);
    candidates.push_back({{edge.a, edge.b}, doubt * std::sqrt(length)});
  }
  return candidates;
}

/// The sets of the cuts that have the largest duals.
std::vector<SplitCandidate> set_candidates(const Relaxation& relaxation, const Support& support) {
  std::vector<SplitCandidate> candidates;
  for (const auto& [cut, dual] : relaxation.duals().cuts) {
    for (const NodeSet& set : cut->sets) {
      const double off_three = std::abs(support.crossing(set) - 3);
      if (set.size() == 2 || off_three > kMostOffThree) continue;
      candidates.push_back({set, (1 - off_three) * std::sqrt(std::abs(static_cast<double>(dual)))});
    }
  }
  return candidates;
}

void add_best_splits(std::vector<SplitCandidate> candidates, int count, std::vector<CutPtr>& cuts) {
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const auto& p, const auto& q) { return p.promise > q.promise; });
  for (const SplitCandidate& candidate : candidates) {
    if (count == 0) break;
    const Split split = split_on(candidate.set);
    const auto is_same = [&](const CutPtr& cut) { return cut->hash == split[0]->hash; };
    if (std::any_of(cuts.begin(), cuts.end(), is_same)) continue;
    cuts.insert(cuts.end(), split.begin(), split.end());
    --count;
  }
}

/// For a tour that the duals are too inexact to prove.
std::optional<Split> split_on_whole_edge(const Relaxation& relaxation, const Support& support) {
  for (const UsedEdge& edge : support.edges()) {
    const Split split = split_on({edge.a, edge.b});
    const auto forces_it = [&](const CutRow& row) {
      return row.cut->kind == Cut::Kind::kAtMost && row.cut->sets == split[0]->sets;
    };
    if (std::none_of(relaxation.rows().begin(), relaxation.rows().end(), forces_it)) return split;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Split> choose_split(Relaxation& relaxation, const ProofState& state) {
  const Support support = relaxation.support();
  const int count = std::clamp<int>(support.size() / kNodesPerCandidate, 1, kMostCandidates);
  std::vector<CutPtr> cuts;
  add_best_splits(set_candidates(relaxation, support), count, cuts);
  add_best_splits(edge_candidates(support, state.costs()), count, cuts);
  if (cuts.empty()) return split_on_whole_edge(relaxation, support);

  const double objective = relaxation.objective();
  const double gap = std::max(static_cast<double>(state.cost()) - objective, 1.0);
  relaxation.drop_dear_edges();
  relaxation.drop_idle_cuts();
  const std::vector<double> reached = relaxation.try_cuts(cuts, kStepsPerTrial);
  const auto gain = [&](std::size_t i) {
    return std::clamp((reached[i] - objective) / gap, kLeastGainShare, 1.0);
  };
  std::size_t best = 0;
  for (std::size_t i = 0; i < reached.size(); i += 2) {
    if (gain(i) * gain(i + 1) > gain(best) * gain(best + 1)) best = i;
  }
  return Split{cuts[best], cuts[best + 1]};
}

}  // namespace gridtour::proof
