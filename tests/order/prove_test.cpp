#include "order/tsp/proof/prove.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "order/proof_cases.hpp"
#include "order/tsp/proof/branch_and_cut.hpp"
#include "order/tsp/proof/one_tree_search.hpp"
#include "order/tsp/proof/subsets.hpp"

namespace gridtour::proof::cases {
namespace {

template <class Prover>
Proof proof_by(const ProofTask& task, Prover&& prover) {
  const Budget budget;
  ProofState state(task, budget);
  if (!state.finished()) prover(state);
  return state.result();
}

void by_one_trees(ProofState& state) { prove_by_one_trees(state, 2000); }

Cost subset_optimum(ProofTask task) {
  task.tolerance = 0;
  return proof_by(task, prove_by_subsets).cost;
}

void expect_true_claims(const ProofTask& task, const Proof& proof, Cost optimum) {
  EXPECT_EQ(price(task, proof.tour), proof.cost);
  EXPECT_LE(proof.cost, price(task, task.tour));
  EXPECT_LE(proof.bound, optimum);
  EXPECT_LE(optimum, proof.cost);
  EXPECT_EQ(proof.finished, static_cast<double>(proof.cost - proof.bound) <=
                                task.tolerance * static_cast<double>(proof.cost));
}

void expect_proved(const ProofTask& task, const Proof& proof, Cost optimum) {
  expect_true_claims(task, proof, optimum);
  EXPECT_TRUE(proof.finished);
}

TEST(Prove, MatchesExhaustiveSearch) {
  for (int seed = 0; seed < 112; ++seed) {
    SCOPED_TRACE(seed);
    const ProofTask task = random_task(seed, 1 + seed % 8);
    const Cost optimum = exhaustive_optimum(task);
    expect_proved(task, prove_tour(task, {}), optimum);
    expect_proved(task, proof_by(task, by_one_trees), optimum);
    expect_proved(task, proof_by(task, prove_by_branch_and_cut), optimum);
  }
}

TEST(Prove, TheProversAgree) {
  int proved_by_trees = 0;
  for (int seed = 0; seed < 70; ++seed) {
    SCOPED_TRACE(seed);
    const ProofTask task = random_task(seed, 9 + seed % 5);
    const Cost optimum = subset_optimum(task);
    expect_proved(task, prove_tour(task, {}), optimum);
    const Proof by_trees = proof_by(task, by_one_trees);
    expect_true_claims(task, by_trees, optimum);
    proved_by_trees += by_trees.finished ? 1 : 0;
    expect_proved(task, proof_by(task, prove_by_branch_and_cut), optimum);
  }
  EXPECT_GT(proved_by_trees, 55);
}

TEST(Prove, BranchAndCutAgreesWithOneTreesBeyondTheSubsetProgramme) {
  int compared = 0;
  for (int seed = 0; seed < 21; ++seed) {
    SCOPED_TRACE(seed);
    ProofTask task = random_task(seed, 18 + seed % 11);
    const Proof by_cuts = proof_by(task, prove_by_branch_and_cut);
    EXPECT_TRUE(by_cuts.finished);
    task.work_limit = 1000;
    task.tour = by_cuts.tour;
    const Proof by_trees = proof_by(task, by_one_trees);
    EXPECT_LE(by_cuts.bound, by_trees.cost);
    EXPECT_LE(by_trees.bound, by_cuts.cost);
    compared += by_trees.finished ? 1 : 0;
  }
  EXPECT_GT(compared, 10);
}

/// The generalised Petersen graph GP(k, 2) has a Hamiltonian cycle unless k is 5 modulo 6, and
/// always a Hamiltonian path (Alspach, 1983). Its edges are free, and all others cost 1.
TEST(Prove, BranchesWhereNoCutHelps) {
  for (const int ring : {5, 9, 11}) {
    ProofTask task{CostMatrix::filled(2 * ring, [](int, int) { return 1; })};
    for (int i = 0; i < ring; ++i) {
      task.costs.set_both_ways(i, (i + 1) % ring, 0);
      task.costs.set_both_ways(i, ring + i, 0);
      task.costs.set_both_ways(ring + i, ring + (i + 2) % ring, 0);
      task.tour.insert(task.tour.end(), {i, ring + i});
    }
    expect_proved(task, proof_by(task, prove_by_branch_and_cut), ring % 6 == 5 ? 1 : 0);
  }
}

TEST(Prove, ABoundIsTrueWhereverTheWorkEnds) {
  int unfinished = 0;
  for (int seed = 0; seed < 14; ++seed) {
    SCOPED_TRACE(seed);
    ProofTask task = random_task(seed, seed % 2 == 0 ? 25 : 50);
    const Proof whole = prove_tour(task, {});
    ASSERT_TRUE(whole.finished);
    for (task.work_limit = 0; task.work_limit < 5000; task.work_limit = 3 * *task.work_limit + 20) {
      const Proof part = prove_tour(task, {});
      EXPECT_EQ(price(task, part.tour), part.cost);
      EXPECT_LE(part.bound, whole.cost);
      unfinished += part.finished ? 0 : 1;
    }
  }
  EXPECT_GT(unfinished, 30);
}

TEST(Prove, ReportsProgressAndStopsWhenAsked) {
  const ProofTask task = random_task(static_cast<int>(Kind::kReal), 400);
  std::atomic<bool> stop = false;
  std::vector<Cost> bounds;
  const auto listener = [&](std::optional<Cost> cost, std::optional<Cost> bound) {
    EXPECT_LT(bound, cost);
    bounds.push_back(bound.value_or(0));
    stop = bounds.size() == 2;
  };
  const Proof proof = prove_tour(task, {.stop = &stop, .listener = listener});
  EXPECT_FALSE(proof.finished);
  ASSERT_EQ(bounds.size(), 2U);
  EXPECT_LE(bounds[0], bounds[1]);
  EXPECT_LE(bounds[1], proof.bound);
}

TEST(Prove, ADeadlineThatHasPassedLeavesTheTourAsItWas) {
  const ProofTask task = random_task(static_cast<int>(Kind::kReal), 100);
  const Proof proof = prove_tour(task, {.deadline = Clock::now()});
  EXPECT_EQ(proof.tour, task.tour);
  EXPECT_FALSE(proof.finished);
}

TEST(Prove, ThreadsGetTheSameProofAndNothingIsPrinted) {
  ProofTask task = random_task(static_cast<int>(Kind::kReal), 90);
  task.work_limit = 15'000;
  testing::internal::CaptureStdout();
  const Proof alone = prove_tour(task, {});
  std::vector<Proof> proofs(3);
  std::vector<std::thread> threads;
  threads.reserve(proofs.size());
  for (Proof& proof : proofs) threads.emplace_back([&] { proof = prove_tour(task, {}); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
  for (const Proof& proof : proofs) {
    EXPECT_EQ(proof.tour, alone.tour);
    EXPECT_EQ(proof.bound, alone.bound);
  }
}

}  // namespace
}  // namespace gridtour::proof::cases
