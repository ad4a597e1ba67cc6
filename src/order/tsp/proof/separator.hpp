// Finds the cuts to add to the LP: afresh, and from a pool of those that have served.
#pragma once

#include <unordered_map>
#include <vector>

#include "base/random.hpp"
#include "order/tsp/proof/state.hpp"
#include "order/tsp/proof/support.hpp"

namespace gridtour::proof {

/// Each search gives the best cuts that it finds: none only if no subtour cut is broken, or the
/// budget is spent.
class Separator {
 public:
  explicit Separator(ProofState& state) : state_(state), random_(state.seed()) {}

  std::vector<CutPtr> subtours(const Support& support);
  /// `binding` are the cuts that hold the LP's solution in place.
  std::vector<CutPtr> subtours_and_combs(const Support& support,
                                         const std::vector<CutPtr>& binding);

 private:
  struct Pooled {
    CutPtr cut;
    std::int64_t last_binding = 0;  ///< A round's number.
  };

  void remember(const std::vector<CutPtr>& binding);

  ProofState& state_;
  Random random_;
  std::int64_t round_ = 0;
  std::vector<Pooled> pool_;
  std::unordered_map<std::uint64_t, std::size_t> place_by_hash_;
};

}  // namespace gridtour::proof
