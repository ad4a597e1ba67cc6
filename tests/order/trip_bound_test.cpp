#include "order/vrp/bound/trip_bound.hpp"

#include <gtest/gtest.h>

#include "order/trips_fixture.hpp"
#include "order/vrp/exact/exact_trips.hpp"

namespace gridtour::trips_fixture {
namespace {

std::vector<Cost> distances_to_nearest(const CostMatrix& matrix, std::vector<int> nodes) {
  std::erase(nodes, kNone);
  std::vector<Cost> nearest(nodes.empty() ? 0 : matrix.size(), kUnreachable);
  for (const int node : nodes) {
    for (int k = 0; k < matrix.size(); ++k) nearest[k] = std::min(nearest[k], matrix(node, k));
  }
  return nearest;
}

Cost spanning_tree_or_zero(const CostMatrix& matrix) {
  Cost weight = 0;
  for (std::vector<int> inside{0}; std::ssize(inside) < matrix.size();) {
    std::vector<Cost> links = distances_to_nearest(matrix, inside);
    for (const int node : inside) links[node] = kUnreachable;
    const auto shortest = std::ranges::min_element(links);
    if (*shortest == kUnreachable) return 0;
    weight += *shortest;
    inside.push_back(static_cast<int>(shortest - links.begin()));
  }
  return weight;
}

Cost bound_of_case(const Case& given, Cost slack) {
  std::vector<int> starts;
  std::vector<int> ends;
  for (const CompiledAgent& agent : given.problem.agents()) {
    starts.push_back(agent.start);
    ends.push_back(agent.end);
  }
  return trip_bound(given.problem,
                    {.to_depot = distances_to_nearest(given.matrix, given.problem.depots()),
                     .to_start = distances_to_nearest(given.matrix, starts),
                     .to_end = distances_to_nearest(given.matrix, ends),
                     .tree = spanning_tree_or_zero(given.matrix),
                     .slack = slack});
}

TEST(TripBound, NeverExceedsTheOptimum) {
  for (int seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    Case given = random_case(random, seed % 5, true);
    const Cost slack = seed % 3 == 0 ? 2 : 0;
    given.matrix = CostMatrix::filled(given.matrix.size(), [&](int a, int b) {
      return std::min(kUnreachable, given.matrix(a, b) + random.below(slack + 1));
    });
    ASSERT_LE(bound_of_case(given, slack), exact_trips(given.problem, given.matrix, {})->bound)
        << "seed " << seed;
  }
}

TEST(TripBound, IsExactOnALine) {
  ProblemDraft draft = line_draft(std::vector<Load>(5, 1));
  draft.agents.assign(2, {.start = 0, .end = 0, .capacity = 2});
  EXPECT_EQ(bound_of_case(on_a_line(draft, 1), 0), 2 * (5 + 3 + 1));
  draft.objective = Objective::longest;
  EXPECT_EQ(bound_of_case(on_a_line(draft, 1), 0), 2 * 5);
}

}  // namespace
}  // namespace gridtour::trips_fixture
