#include "order/tsp/proof/simplex.hpp"

#include <ClpEventHandler.hpp>
#include <ClpFactorization.hpp>
#include <numeric>

#include "problem/effort.hpp"

namespace gridtour::proof {
namespace {

// Clp's settings, from ClpModel.hpp. Its own checks can go, since no bound relies on them.
constexpr int kAlwaysPerturb = 50;
constexpr unsigned kNoMatrixChecks = 128;
constexpr unsigned kInBranchAndBound = 1024;
constexpr unsigned kNoFinalFactorisation = 2048;
constexpr unsigned kFewerOptimalityChecks = 4096;

class BudgetWatcher : public ClpEventHandler {
 public:
  explicit BudgetWatcher(ProofState& state) : state_(&state) {}

  int event(Event event) override {
    constexpr int kGoOn = -1;
    constexpr int kStop = 0;
    if (event != endOfIteration) return kGoOn;
    state_->charge(effort::kProofWorkPerStepRow * model_->numberRows() + model_->getNumElements());
    return state_->must_stop() ? kStop : kGoOn;
  }
  [[nodiscard]] ClpEventHandler* clone() const override { return new BudgetWatcher(*this); }

 private:
  ProofState* state_;
};

}  // namespace

void configure_simplex(ClpSimplex& model, ProofState& state) {
  model.setLogLevel(0);
  model.scaling(0);
  model.setSpecialOptions(kNoMatrixChecks | kInBranchAndBound | kNoFinalFactorisation |
                          kFewerOptimalityChecks);
  model.factorization()->setPersistenceFlag(1);
  // Never LAPACK, whose results would depend on the processor.
  model.factorization()->setDenseThreshold(0);
  const BudgetWatcher watcher(state);
  model.passInEventHandler(&watcher);
}

void run_simplex(ClpSimplex& model, Simplex method, int most_steps, ProofState& state) {
  state.charge(effort::kProofWorkPerSolve +
               effort::kProofWorkPerLoadedEntry * model.getNumElements());
  model.setMaximumIterations(most_steps);
  model.setPerturbation(kAlwaysPerturb);
  if (state.must_stop()) {
    model.setProblemStatus(-1);
  } else if (method == Simplex::kPrimal) {
    model.primal();
  } else {
    model.dual();
  }
}

std::vector<double> infeasibility_ray(const ClpSimplex& model, ProofState& state) {
  const int rows = model.numberRows();
  ClpSimplex elastic;
  configure_simplex(elastic, state);
  elastic.loadProblem(*model.matrix(), model.getColLower(), model.getColUpper(), nullptr,
                      model.getRowLower(), model.getRowUpper());
  std::vector<int> counting(rows + 1);
  std::iota(counting.begin(), counting.end(), 0);
  const std::vector<double> ones(rows, 1);
  for (const double sign : {1, -1}) {
    elastic.addColumns(rows, nullptr, nullptr, ones.data(), counting.data(), counting.data(),
                       std::vector<double>(rows, sign).data());
  }
  run_simplex(elastic, Simplex::kDual, model.maximumIterations(), state);
  if (!elastic.isProvenOptimal()) return std::vector<double>(rows);
  return {elastic.dualRowSolution(), elastic.dualRowSolution() + rows};
}

}  // namespace gridtour::proof
