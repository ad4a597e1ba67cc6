// The linear programme: some of the edges, each used from 0 to 1, two at every node, under some
// cuts. Its answers only graph the search; `Prices` makes proofs of them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "order/tsp/proof/prices.hpp"
#include "order/tsp/proof/rows.hpp"
#include "order/tsp/proof/support.hpp"

class ClpSimplex;

namespace gridtour::proof {

/// Once the budget is spent, any method may leave its work half done.
class Relaxation {
 public:
  /// All that is needed to take up a programme again.
  struct Snapshot {
    std::vector<Link> edges;
    std::vector<CutPtr> cuts;
    std::vector<unsigned char> basis{};  ///< Edges, nodes, then cuts; the last may be missing.
  };

  explicit Relaxation(ProofState& state);
  Relaxation(const Relaxation&) = delete;
  Relaxation& operator=(const Relaxation&) = delete;
  ~Relaxation();

  void load(const Snapshot& snapshot);
  [[nodiscard]] Snapshot snapshot() const;

  void add_cuts(std::span<const CutPtr> cuts);
  /// Adds the first few at each node that it lacks, and returns how many.
  int add_edges(std::span<const Link> edges);
  /// Drops the cuts that have slack. The pool brings back those that break again.
  void drop_idle_cuts();
  /// Drops the unused edges whose reduced cost is above the gap, or not among the cheapest.
  void drop_dear_edges();

  /// False if it is infeasible, or was not solved.
  bool solve();
  /// What the objective would reach with each of these cuts alone, after a few simplex steps.
  std::vector<double> try_cuts(std::span<const CutPtr> cuts, int steps);

  // Of the last `solve`.
  [[nodiscard]] double objective() const;
  [[nodiscard]] Support support() const;
  [[nodiscard]] std::vector<CutPtr> binding_cuts() const;
  /// If the programme is infeasible, these lie far out along a ray that shows it.
  [[nodiscard]] Duals duals() const;
  [[nodiscard]] const std::vector<CutRow>& rows() const { return rows_; }

 private:
  [[nodiscard]] double best_scale() const;
  [[nodiscard]] std::vector<double> scaled_costs(std::span<const Link> edges) const;
  [[nodiscard]] bool is_slack(std::size_t row) const;
  [[nodiscard]] Duals read_duals(const double* values, double factor) const;
  void append_rows(RowWriter& writer, std::span<const CutPtr> cuts);

  ProofState& state_;
  int size_;
  std::unique_ptr<ClpSimplex> model_;
  std::vector<Link> edges_;
  std::vector<CutRow> rows_;  ///< They follow the nodes' rows.
  bool is_feasible_ = false;  ///< The basis obeys every row.
  double scale_ = 1;          ///< The objective's units in a unit of cost.
};

}  // namespace gridtour::proof
