#include "order/tsp/proof/prove.hpp"

#include "order/tsp/proof/branch_and_cut.hpp"
#include "order/tsp/proof/one_tree_search.hpp"
#include "order/tsp/proof/state.hpp"
#include "order/tsp/proof/subsets.hpp"

namespace gridtour {
namespace {

constexpr int kMostNodesForSubsets = 10;
/// Up to here the subset programme takes over from a 1-tree search that stalls.
constexpr int kMostNodesForLateSubsets = 13;
constexpr int kMostNodesForOneTrees = 40;
/// They take about as long as branch and cut needs for a tour of this size.
constexpr std::int64_t kMostOneTrees = 800;

}  // namespace

Proof prove_tour(const ProofTask& task, const Budget& budget) {
  proof::ProofState state(task, budget);
  const int size = state.size();
  if (!state.finished() && size > kMostNodesForSubsets && size <= kMostNodesForOneTrees) {
    proof::prove_by_one_trees(state, kMostOneTrees);
  }
  if (!state.finished() && size <= kMostNodesForLateSubsets) proof::prove_by_subsets(state);
#ifndef GRIDTOUR_WITHOUT_CLP
  if (!state.finished() && !state.must_stop()) proof::prove_by_branch_and_cut(state);
#endif
  return state.result();
}

}  // namespace gridtour
