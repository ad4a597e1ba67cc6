#include "order/tsp/search/tour_order.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/random.hpp"

namespace gridtour {
namespace {

std::set<std::pair<int, int>> edge_set(const std::vector<int>& tour) {
  std::set<std::pair<int, int>> edges;
  for (std::size_t k = 0; k < tour.size(); ++k) {
    edges.insert(std::minmax(tour[k], tour[(k + 1) % tour.size()]));
  }
  return edges;
}

Change difference(const std::vector<int>& before, const std::vector<int>& after) {
  const auto old_edges = edge_set(before);
  const auto new_edges = edge_set(after);
  Change change;
  for (const auto& edge : old_edges) {
    if (!new_edges.contains(edge)) change.removed.push_back({edge.first, edge.second});
  }
  for (const auto& edge : new_edges) {
    if (!old_edges.contains(edge)) change.added.push_back({edge.second, edge.first});
  }
  return change;
}

TEST(TourOrder, FollowsAnyExchange) {
  Random random(1);
  for (const int size : {5, 9, 120}) {
    std::vector<int> tour(size);
    std::iota(tour.begin(), tour.end(), 0);
    TourOrder order(tour);
    for (int turn = 0; turn < 300; ++turn) {
      std::vector<int> next = tour;
      for (int flips = 1 + random.below(4); flips > 0; --flips) {
        std::rotate(next.begin(), next.begin() + random.below(size), next.end());
        std::reverse(next.begin(), next.begin() + random.below(size));
      }
      const Change change = difference(tour, next);
      if (change.removed.empty()) continue;
      ASSERT_TRUE(order.apply(change));
      EXPECT_FALSE(order.apply(change));
      tour = order.tour();
      ASSERT_EQ(edge_set(tour), edge_set(next));
      for (int k = 0; k < size; ++k) ASSERT_EQ(order.position(tour[k]), k);
    }
  }
}

TEST(TourOrder, RefusesAndMeasuresSubtours) {
  TourOrder order({0, 1, 2, 3, 4, 5, 6, 7});
  const Change split{.removed = {{1, 2}, {4, 5}}, .added = {{2, 4}, {1, 5}}};
  EXPECT_FALSE(order.apply(split));
  std::vector<TourOrder::Subtour> subtours;
  order.find_subtours(split, subtours);
  ASSERT_EQ(subtours.size(), 2U);
  EXPECT_EQ(subtours[0].size, 3);
  EXPECT_EQ(subtours[1].size, 5);
  EXPECT_TRUE(subtours[0].node == 2 || subtours[0].node == 4);
}

TEST(TrialOrder, ShiftsPositionsAndTakesThemBack) {
  constexpr int kSize = 40;
  Random random(2);
  std::vector<int> tour(kSize);
  std::iota(tour.begin(), tour.end(), 0);
  random.shuffle(tour);
  const TourOrder base(tour);
  TrialOrder trial;
  trial.reset(base);
  const TrialOrder::Mark untouched = trial.mark();
  for (int turn = 0; turn < 50; ++turn) {
    const int first = random.below(kSize - 1);
    const int last = first + 1 + random.below(kSize - 1 - first);
    std::reverse(tour.begin() + first + 1, tour.begin() + last + 1);
    trial.apply(std::vector{first, last}, std::vector{IndexShift{first + last + 1, -1}});
    for (int k = 0; k < kSize; ++k) ASSERT_EQ(trial.position(tour[k]), k);
  }
  trial.undo_to(untouched);
  for (const int node : tour) EXPECT_EQ(trial.position(node), base.position(node));
}

}  // namespace
}  // namespace gridtour
