// Gives a comb's handle new teeth, greedily, from the edges that leave it and from the nearly tight
// sets of other cuts (after the "teething" of Applegate, Bixby, Chvatal and Cook, 2006).
// Each handle takes time in proportion to its size and that of the sets that cross it.
#pragma once

#include <unordered_set>
#include <vector>

#include "order/tsp/proof/state.hpp"
#include "order/tsp/proof/support.hpp"

namespace gridtour::proof {

class ToothFitter {
 public:
  ToothFitter(const Support& support, ProofState& state);

  /// Adds those of a cut's sets that would make useful teeth.
  void stock(const Cut& cut);
  /// Null unless the best comb that it finds has less slack than `slack`.
  CutPtr fit(const NodeSet& handle, double slack);

 private:
  /// A comb is broken by 1, plus its teeth's gains, less its handle's crossings.
  struct Tooth {
    NodeSet nodes;
    double gain = 0;
  };

  void stock(const NodeSet& nodes);
  /// Those that hold an edge that leaves the handle, the best first.
  std::vector<int> crossing_teeth(const NodeSet& handle);

  const Support& support_;
  ProofState& state_;
  std::vector<Tooth> teeth_;
  std::vector<std::vector<int>> teeth_by_edge_;
  std::unordered_set<std::uint64_t> stocked_;
  NodeMarks marks_;
};

}  // namespace gridtour::proof
