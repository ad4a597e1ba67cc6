// What the three provers share: the best tour, the bound so far, and the account of work.
#pragma once

#include <cstdint>
#include <vector>

#include "order/tsp/proof/prove.hpp"

namespace gridtour::proof {

/// Bounds are summed in integers that no dual value or node penalty can overflow.
__extension__ using Wide = __int128;

class ProofState {
 public:
  /// Reads the matrix once, for the entries' common divisor and a first bound.
  ProofState(const ProofTask& task, const Budget& budget);

  [[nodiscard]] const ProofTask& task() const { return task_; }
  [[nodiscard]] const CostMatrix& costs() const { return task_.costs; }
  [[nodiscard]] int size() const { return task_.costs.size(); }
  [[nodiscard]] std::uint64_t seed() const { return budget_.seed; }
  [[nodiscard]] bool is_fixed(int a, int b) const {
    return task_.fixed == std::pair(a, b) || task_.fixed == std::pair(b, a);
  }

  [[nodiscard]] const std::vector<int>& tour() const { return tour_; }
  [[nodiscard]] Cost cost() const { return cost_; }
  /// The most that a tour can cost and still be worth finding. It never rises. Any part of the
  /// search whose bound is above it may be dropped.
  [[nodiscard]] Cost wanted() const { return wanted_; }
  [[nodiscard]] bool finished() const { return bound_ > wanted_; }

  /// Keeps a tour if it uses the fixed edge and is the best so far.
  bool offer(const std::vector<int>& tour);
  /// States that no tour worth finding costs less than this.
  void raise_bound(Cost bound);
  /// States that no tour is worth finding.
  void finish() { raise_bound(wanted_ + 1); }

  /// Counts work, in steps of an inner loop: two or three nanoseconds each.
  void charge(std::int64_t work) { work_ += work; }
  [[nodiscard]] std::int64_t work() const { return work_; }
  /// Whether work or time has run out. Shows progress now and then, so ask often.
  bool must_stop();

  [[nodiscard]] Proof result() const { return {tour_, cost_, bound_, finished()}; }

 private:
  void survey();
  void update_wanted();

  const ProofTask& task_;
  const Budget& budget_;
  std::vector<int> tour_;
  Cost cost_ = kUnreachable;
  Cost bound_ = 0;
  Cost wanted_ = 0;
  Cost unit_;  ///< Every tour's cost is a multiple of it.
  std::int64_t work_ = 0;
  std::int64_t next_report_;
  bool stopped_ = false;
};

}  // namespace gridtour::proof
