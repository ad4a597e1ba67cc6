// Makes a nearly tight comb into a broken one by moving single nodes in and out of its sets
// (Applegate, Bixby, Chvatal and Cook, 2006, chapter 10). About linear in the comb's size.
#pragma once

#include <array>
#include <vector>

#include "order/tsp/proof/state.hpp"
#include "order/tsp/proof/support.hpp"

namespace gridtour::proof {

class CombTightener {
 public:
  CombTightener(const Support& support, ProofState& state);

  /// A comb with less slack, or null if none is found.
  CutPtr tighten(const Cut& comb);

 private:
  static constexpr int kHandle = 0;

  bool improve(int index);
  void attach(int node, double sign);
  [[nodiscard]] bool is_in(int node, int index) const;
  [[nodiscard]] bool may_move(int node, int index) const;
  [[nodiscard]] double change_by_moving(int node, int index) const;
  [[nodiscard]] int best_move(int index) const;
  void move(int node, int index);

  const Support& support_;
  ProofState& state_;
  std::vector<NodeSet> sets_;
  std::vector<char> in_handle_;
  std::vector<int> tooth_of_;  ///< kNone, or an index of `sets_`.
  /// For each tooth, how many of its nodes are outside the handle, and how many inside.
  std::vector<std::array<int, 2>> halves_;

  // Of the set that is being improved.
  std::vector<double> attachment_;  ///< Each node's use of edges into it.
  NodeMarks attached_;              ///< The nodes whose attachment is up to date.
  NodeSet touched_;                 ///< The same, as a list.
  NodeSet border_;                  ///< The nodes that are worth trying to move.
  NodeMarks listed_;                ///< Those that are in `border_`, or have moved.
};

}  // namespace gridtour::proof
