// The bound and the provers of directed tours, against a look at every order.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "base/random.hpp"
#include "order/atsp/assignment.hpp"
#include "order/atsp/directed_search.hpp"
#include "order/atsp/doubling.hpp"
#include "order/atsp/loop_branching.hpp"

namespace gridtour::atsp {
namespace {

std::vector<int> nodes_in_order(int size) {
  std::vector<int> nodes(size);
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

/// With many ties or huge costs, nearly symmetric or not, and perhaps with missing arcs. The nodes
/// in order are always a tour.
CostMatrix random_arcs(Random& random, int size) {
  const Cost most = random.pick(std::array{Cost{3}, Cost{100}, Cost{1} << 52});
  const auto up_to = [&](Cost top) { return static_cast<Cost>(random.next() % top); };
  const CostMatrix both_ways = CostMatrix::filled(size, [&](int, int) { return up_to(most); });
  const bool is_nearly_symmetric = random.below(2) == 0;
  const bool has_gaps = random.below(3) == 0;
  return CostMatrix::filled_each_way(size, [&](int from, int to) {
    if (has_gaps && to != (from + 1) % size && random.below(2) == 0) return kUnreachable;
    return is_nearly_symmetric ? both_ways(from, to) + up_to(2) : up_to(most);
  });
}

/// The least cost of giving each node another as its successor.
Cost cheapest_successors(const CostMatrix& costs, int node = 0, unsigned taken = 0) {
  if (node == costs.size()) return 0;
  Cost least = kUnreachable;
  for (int next = 0; next < costs.size(); ++next) {
    if (next == node || (taken >> next & 1U) != 0) continue;
    least = std::min(least,
                     costs(node, next) + cheapest_successors(costs, node + 1, taken | 1U << next));
  }
  return least;
}

Cost cheapest_directed_tour(const CostMatrix& costs, int node = 0, unsigned seen = 1) {
  if (seen + 1 == 1U << costs.size()) return costs(node, 0);
  Cost least = kUnreachable;
  for (int next = 1; next < costs.size(); ++next) {
    if ((seen >> next & 1U) != 0) continue;
    least =
        std::min(least, costs(node, next) + cheapest_directed_tour(costs, next, seen | 1U << next));
  }
  return least;
}

void expect_sound_proof(const CostMatrix& costs, const Proof& proof, Cost optimum) {
  ASSERT_TRUE(std::ranges::is_permutation(proof.tour, nodes_in_order(costs.size())));
  EXPECT_EQ(proof.cost, cost_of_tour(costs, proof.tour));
  EXPECT_LE(proof.bound, optimum);
}

Assignment assignment_of(const CostMatrix& costs) {
  return assign(costs, {}).value_or(Assignment());
}

TEST(DirectedTours, TheAssignmentIsTheCheapestAndItsReducedCostsKeepEveryTour) {
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int size = 2 + seed % 6;
    const CostMatrix costs = random_arcs(random, size);
    const Assignment assignment = assignment_of(costs);
    ASSERT_EQ(assignment.cost, cheapest_successors(costs));
    const std::vector<int> nodes = nodes_in_order(size);
    ASSERT_TRUE(std::ranges::is_permutation(assignment.successors, nodes));
    for (const int from : nodes) {
      EXPECT_EQ(assignment.reduced(from, assignment.successors[from]), 0);
      for (const int to : nodes) EXPECT_TRUE(from == to || assignment.reduced(from, to) >= 0);
    }
    EXPECT_EQ(cost_of_tour(assignment.reduced, nodes) + assignment.cost,
              cost_of_tour(costs, nodes));
    EXPECT_TRUE(std::ranges::is_permutation(patched_tour(costs, assignment.successors), nodes));
  }
}

TEST(DirectedTours, LoopBranchingProvesTheOptimumOrSaysThatItDidNot) {
  int unfinished = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const CostMatrix costs = random_arcs(random, 2 + seed % 7);
    const Assignment assignment = assignment_of(costs);
    const Cost optimum = cheapest_directed_tour(costs) - assignment.cost;
    const auto prove = [&](double tolerance, int branches) {
      Proof proof = prove_by_loops({.costs = assignment.reduced,
                                    .tour = nodes_in_order(costs.size()),
                                    .tolerance = tolerance},
                                   assignment.cost, assignment.successors, branches);
      expect_sound_proof(assignment.reduced, proof, optimum);
      return proof;
    };
    const Proof whole = prove(0, 100'000);
    EXPECT_TRUE(whole.finished);
    EXPECT_EQ(whole.cost, optimum);
    EXPECT_EQ(whole.bound, optimum);
    const Proof hurried = prove(0, 2);
    EXPECT_TRUE(!hurried.finished || hurried.cost == optimum);
    unfinished += hurried.finished ? 0 : 1;
    const Proof loose = prove(0.1, 100'000);
    EXPECT_LE(loose.cost - loose.bound, assignment.cost / 10 + 1);
  }
  EXPECT_GT(unfinished, 10);
}

TEST(DirectedTours, DoublingProvesTheOptimum) {
  for (int seed = 0; seed < 140; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const CostMatrix costs = random_arcs(random, 2 + seed % 7);
    const Assignment assignment = assignment_of(costs);
    const Cost optimum = cheapest_directed_tour(costs) - assignment.cost;
    const ProofTask task{.costs = assignment.reduced, .tour = nodes_in_order(costs.size())};
    const Proof proof = prove_directed(task, assignment.cost, {});
    expect_sound_proof(task.costs, proof, optimum);
    EXPECT_TRUE(proof.finished);
    // Huge costs are rounded down, to leave room for the surcharges.
    EXPECT_LE(proof.cost - proof.bound, cost_of_tour(task.costs, task.tour) >> 40);
  }
}

TEST(DirectedTours, TheProversAgreeUpToTheMostNodesForLoops) {
  for (const int size : {15, 22, 33, kMostNodesForLoops}) {
    SCOPED_TRACE(size);
    Random random(size);
    const Assignment assignment = assignment_of(
        CostMatrix::filled_each_way(size, [&](int, int) { return random.below(1000); }));
    const ProofTask task{.costs = assignment.reduced,
                         .tour = patched_tour(assignment.reduced, assignment.successors)};
    const Proof by_loops = prove_by_loops(task, assignment.cost, assignment.successors, 100'000);
    const Proof doubled = prove_directed(task, assignment.cost, {});
    expect_sound_proof(task.costs, by_loops, doubled.cost);
    expect_sound_proof(task.costs, doubled, by_loops.cost);
    EXPECT_EQ(by_loops.bound, doubled.cost);
    EXPECT_EQ(doubled.bound, by_loops.cost);
  }
}

TEST(DirectedTours, TheSearchKnowsItsCostAndTakesNoMissingArc) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int size = 2 + seed % 15;
    const CostMatrix costs = random_arcs(random, size);
    const std::vector<int> nodes = nodes_in_order(size);
    std::vector<Edge> all;
    for (const int from : nodes) {
      for (const int to : nodes) {
        if (from != to && costs(from, to) < kUnreachable)
          all.push_back({from, to, costs(from, to)});
      }
    }
    const NeighbourLists arcs(size, all, NeighbourLists::Ends::first);
    const auto below = [&](int from, int to, Cost limit) {
      return std::min(costs(from, to), limit);
    };
    const PricedTour tour = improved_tour({arcs, below}, nodes, 100, 0, {});
    ASSERT_TRUE(std::ranges::is_permutation(tour.nodes, nodes));
    EXPECT_EQ(tour.cost, cost_of_tour(costs, tour.nodes));
    EXPECT_LE(tour.cost, cost_of_tour(costs, nodes));
  }
}

}  // namespace
}  // namespace gridtour::atsp
