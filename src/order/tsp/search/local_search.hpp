// Drives improvers over one shared tour.
//
// Trials run in batches, each against the tour as it was when the batch began; their changes are
// then applied in order, and one that no longer fits is dropped. So threads need no locks, and the
// result does not depend on how many there are.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "order/tsp/search/improver.hpp"

namespace gridtour {

using MakeImprover = std::function<std::unique_ptr<Improver>(const CandidateGraph&)>;

class LocalSearch {
 public:
  LocalSearch(const CandidateGraph& graph, const MakeImprover& make_improver, int threads);

  /// A tour of at least five nodes.
  void start(std::vector<int> tour);
  [[nodiscard]] std::vector<int> tour() const { return order_->tour(); }
  [[nodiscard]] const std::vector<Links>& links() const { return improvers_[0]->tour.all_links(); }
  Improver& improver() { return *improvers_.front(); }
  [[nodiscard]] Cost cost() const { return cost_; }
  /// The exchanges that have been weighed so far.
  [[nodiscard]] std::int64_t work() const;

  /// Improves until no node's edges can be. It starts from this share of the nodes, those with the
  /// most slack, and goes on from those whose edges change.
  void descend(Depth depth, const Budget& budget, double share = 1);

  struct Kicks {
    Depth depth;
    std::int64_t work = 0;  ///< Stop after this much,
    Cost goal = 0;          ///< or at this cost.
  };
  void kick(const Kicks& kicks, Random& random, const Budget& budget);

 private:
  /// Runs `trial(improver, index, change)` for each index, leaving the results in `changes_`.
  template <class Trial>
  void run_batch(int trials, const Budget& budget, Trial&& trial);
  bool commit(const Change& change);

  const CandidateGraph& graph_;
  Workers workers_;
  std::vector<std::unique_ptr<Improver>> improvers_;
  std::optional<TourOrder> order_;
  std::vector<Change> changes_;
  Cost cost_ = 0;
};

}  // namespace gridtour
