#include "travel/distances/hub_labels.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "problem/graph_search.hpp"

namespace gridtour {
namespace {

NeighbourLists random_graph(Random& random) {
  const int size = 1 + random.below(80);
  std::vector<Edge> edges(random.below(3 * size + 1));
  for (Edge& edge : edges) edge = {random.below(size), random.below(size), random.below(6)};
  return {size, edges};
}

TEST(HubLabels, GiveTheDistancesThatASearchFinds) {
  Random random(1);
  for (int turn = 0; turn < 100; ++turn) {
    const NeighbourLists graph = random_graph(random);
    const HubLabels labels = HubLabels::build(graph, nullptr, 1e9, {}).value_or(HubLabels());
    ASSERT_EQ(labels.size(), graph.size());
    GraphSearch search(graph);
    SpreadLabel spread;
    for (int from = 0; from < graph.size(); ++from) {
      for (search.start(from); search.settle() != kNone;) {
      }
      spread.spread(labels.out_of(from), graph.size());
      for (int to = 0; to < graph.size(); ++to) {
        ASSERT_EQ(spread.distance(labels.into(to)), search.cost(to)) << turn;
      }
    }
  }
}

TEST(HubLabels, AreGivenUpPastTheirWork) {
  EXPECT_FALSE(HubLabels::build(NeighbourLists(100, {}), nullptr, 10, {}));
}

}  // namespace
}  // namespace gridtour
