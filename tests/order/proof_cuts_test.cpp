#include <gtest/gtest.h>

#include <map>

#include "order/proof_cases.hpp"
#include "order/tsp/proof/combs.hpp"
#include "order/tsp/proof/cut_tree.hpp"
#include "order/tsp/proof/prices.hpp"
#include "order/tsp/proof/separator.hpp"
#include "order/tsp/proof/subtours.hpp"

namespace gridtour::proof::cases {
namespace {

NodeSet set_of_bits(unsigned bits) {
  NodeSet set;
  for (int node = 0; bits >> node != 0; ++node) {
    if ((bits >> node & 1) != 0) set.push_back(node);
  }
  return set;
}

/// The mean of some sets of cycles through all nodes, so that every degree is 2.
Support mean_of_cycles(int size, int layers, bool are_tours, Random& random) {
  std::map<std::pair<int, int>, double> uses;
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (int layer = 0; layer < layers; ++layer) {
    std::swap(order[random.below(size)], order[random.below(size)]);
    for (int first = 0, length = 0; first < size; first += length) {
      length = 3 + random.below(3);
      if (are_tours || first + length + 3 > size) length = size - first;
      for (int i = 0; i < length; ++i) {
        uses[std::minmax(order[first + i], order[first + (i + 1) % length])] += 1.0 / layers;
      }
    }
  }
  std::vector<UsedEdge> edges;
  edges.reserve(uses.size());
  for (const auto& [ends, use] : uses) edges.push_back({ends.first, ends.second, use});
  return {size, edges};
}

class ProofCuts : public testing::Test {
 protected:
  static constexpr int kSize = 9;
  static constexpr unsigned kAll = (1U << kSize) - 1;

  ProofTask task = random_task(static_cast<int>(Kind::kArbitrary), kSize);
  Budget budget;
  ProofState state{task, budget};
  Random random{1};
};

TEST_F(ProofCuts, ASubtourIsFoundWheneverOneIsBroken) {
  int broken = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Support support = mean_of_cycles(kSize, 1 + trial % 7, trial % 5 == 0, random);
    double least = 2;
    for (unsigned bits = 1; bits < kAll; bits += 2) {
      least = std::min(least, support.crossing(set_of_bits(bits)));
    }
    const std::vector<CutPtr> cuts = find_subtours(support, state);
    EXPECT_EQ(!cuts.empty(), least < 2 - kLeastViolation) << trial;
    for (const CutPtr& cut : cuts) EXPECT_GT(support.violation(*cut), 0);
    broken += cuts.empty() ? 0 : 1;
  }
  EXPECT_GT(broken, 30);
}

TEST_F(ProofCuts, TheTreeHoldsASmallestCutForEveryPair) {
  constexpr double kLimit = 1.9;
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<UsedEdge> edges = mean_of_cycles(kSize, 4, true, random).edges();
    for (UsedEdge& edge : edges) edge.use = 0.25 * (1 + random.below(4));
    const Support graph(kSize, edges);
    const auto least_cuts = [&](const std::vector<NodeSet>& sides) {
      std::vector<double> least(std::size_t{kSize} * kSize, kLimit);
      for (const NodeSet& side : sides) {
        const double crossing = graph.crossing(side);
        if (crossing >= kLimit) continue;
        for (int pair = 0; pair < kSize * kSize; ++pair) {
          const auto has = [&](int node) { return std::count(side.begin(), side.end(), node); };
          if (has(pair / kSize) != has(pair % kSize)) least[pair] = std::min(least[pair], crossing);
        }
      }
      return least;
    };
    std::vector<NodeSet> every_side;
    for (unsigned bits = 1; bits < kAll; bits += 2) every_side.push_back(set_of_bits(bits));
    EXPECT_EQ(least_cuts(small_tree_cuts(graph, kLimit, state)), least_cuts(every_side)) << trial;
  }
}

TEST_F(ProofCuts, TwoHalfTrianglesJoinedByPathsBreakABlossom) {
  std::vector<UsedEdge> edges;
  for (int i = 0; i < 3; ++i) {
    edges.insert(edges.end(), {{i, (i + 1) % 3, 0.5}, {6 + i, 6 + (i + 1) % 3, 0.5}});
    edges.insert(edges.end(), {{i, 3 + i, 1}, {3 + i, 6 + i, 1}});
  }
  const Support support(kSize, edges);
  EXPECT_TRUE(find_subtours(support, state).empty());
  const std::vector<CutPtr> cuts = find_blossoms(support, 0, state);
  ASSERT_FALSE(cuts.empty());
  EXPECT_DOUBLE_EQ(support.violation(*cuts.front()), 1);
}

TEST_F(ProofCuts, NoMeanOfToursIsCutOff) {
  Separator separator(state);
  for (int trial = 0; trial < 200; ++trial) {
    const Support support = mean_of_cycles(kSize, 1 + trial % 4, true, random);
    EXPECT_TRUE(separator.subtours_and_combs(support, {}).empty()) << trial;
  }
}

TEST_F(ProofCuts, OnlyTrueCombsAreMade) {
  EXPECT_TRUE(comb_cut({{0, 1, 2}, {0, 3}, {1, 4}, {2, 5, 6}}, kSize));
  EXPECT_FALSE(comb_cut({{0, 1, 2, 7}, {0, 3}, {1, 4}, {2, 5}, {7, 8}}, kSize));
  EXPECT_FALSE(comb_cut({{0, 1, 2}, {0, 3}, {1, 3}, {2, 5}}, kSize));
  EXPECT_FALSE(comb_cut({{0, 1, 2}, {0, 3}, {1, 4}, {5, 6}}, kSize));
  EXPECT_FALSE(comb_cut({{0, 1, 2, 5}, {0, 3}, {1, 4}, {2, 5}}, kSize));
  EXPECT_FALSE(subtour_cut({}, kSize));
  EXPECT_FALSE(subtour_cut(set_of_bits(kAll), kSize));
}

TEST(ProofPrices, AnyDualsGiveATrueBoundAndSpareTheBestTour) {
  constexpr int kSize = 7;
  int with_a_bound = 0;
  for (int seed = 0; seed < 70; ++seed) {
    ProofTask task = random_task(seed, kSize);
    task.fixed.reset();
    const Budget budget;
    ProofState state(task, budget);
    const Proof best = prove_tour(task, budget);
    if (best.cost > state.wanted()) continue;
    Random random(seed);
    const auto dual = [&] {
      return to_fixed_point((random.fraction() - 0.2) * static_cast<double>(best.cost) /
                            (4 * kSize));
    };
    Duals duals;
    for (int node = 0; node < kSize; ++node) duals.nodes.push_back(dual());
    duals.cuts = {{subtour_cut({0, 2, 4}, kSize), dual()},
                  {comb_cut({{0, 1, 2}, {0, 3}, {1, 4}, {2, 5}}, kSize), dual()},
                  {branch_cut({best.tour[0], best.tour[1]}, Cut::Kind::kAtMost), -dual()}};
    LiveEdges live;
    const Prices prices(duals, live, state);
    EXPECT_LE(prices.bound(), best.cost);
    prices.eliminate(live);
    if (!live) continue;
    ++with_a_bound;
    for (int i = 0; i < kSize; ++i) {
      const auto [b, a] = std::minmax(best.tour[i], best.tour[(i + 1) % kSize]);
      EXPECT_EQ(std::count(live->begin(), live->end(), Link{a, b}), 1);
    }
  }
  EXPECT_GT(with_a_bound, 20);
}

TEST(ProofPrices, WildDualsCountAsZero) {
  for (const double wild : {std::nan(""), 1e300, -HUGE_VAL}) EXPECT_TRUE(to_fixed_point(wild) == 0);
}

}  // namespace
}  // namespace gridtour::proof::cases
