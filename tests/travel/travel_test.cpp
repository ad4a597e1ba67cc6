#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "job/clearance.hpp"
#include "random_maps.hpp"
#include "travel/grid/grid_travel.hpp"
#include "travel/grid/paths.hpp"
#include "travel/grid/stop_search.hpp"
#include "travel/grid/subgoal_paths.hpp"
#include "travel/matrix/matrix_travel.hpp"
#include "travel/points/point_travel.hpp"

namespace gridtour {
namespace {

CostMatrix matrix_of(const Travel& travel) { return travel.matrix({}).value_or(CostMatrix(0)); }

/// Some maps span many tiles, and outgrow the searches' queues.
int side_for(int turn) { return turn % 3 == 0 ? 70 : 12; }

Cost forest_weight(std::vector<Edge> edges, const std::vector<Cost>& penalties) {
  for (Edge& edge : edges) edge.cost += penalties[edge.a] + penalties[edge.b];
  std::ranges::sort(edges, {}, &Edge::cost);
  DisjointSets sets(static_cast<int>(penalties.size()));
  Cost weight = 0;
  for (const Edge& edge : edges) weight += sets.join(edge.a, edge.b) ? edge.cost : 0;
  return weight;
}

void expect_lightest_tree(const Travel& travel, const CostMatrix& costs, Random& random) {
  std::vector<Edge> all;
  Cost longest = 0;
  for (int a = 0; a < costs.size(); ++a) {
    for (int b = 0; b < a; ++b) {
      if (costs(a, b) == kUnreachable) continue;
      all.push_back({a, b, costs(a, b)});
      longest = std::max(longest, costs(a, b));
    }
  }
  // The largest penalties let one stop take over another's cell.
  for (const double share : {0.0, 0.1, 2.0}) {
    std::vector<Cost> penalties(costs.size());
    for (Cost& penalty : penalties) {
      penalty = static_cast<Cost>((random.fraction() - 0.5) * share * static_cast<double>(longest));
    }
    EXPECT_EQ(
        forest_weight(travel.spanning_tree(penalties, {}).value_or(std::vector<Edge>()), penalties),
        forest_weight(all, penalties));
  }
}

void expect_nearest_nodes(const Travel& travel, const CostMatrix& costs, Random& random) {
  std::vector<int> ranked(costs.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  random.shuffle(ranked);
  std::vector<int> ranks(ranked.size());
  for (int rank = 0; rank < costs.size(); ++rank) ranks[ranked[rank]] = rank;
  const std::unique_ptr<Finder> finder = travel.finder(ranks);
  std::vector<int> light;
  for (const int node : ranked) {
    const bool is_light = light.empty() || random.below(2) == 0;
    finder->set_load(node, is_light ? 1 : 2);
    if (is_light) light.push_back(node);
  }
  const std::vector<Neighbour> nearest = travel.nearest_from(light);
  for (int from = 0; from < costs.size(); ++from) {
    const int best = std::ranges::min(light, {}, [&](int node) { return costs(from, node); });
    const int expected = costs(from, best) == kUnreachable ? kNone : best;
    const int times = from < 3 ? 10 : 1;  // A node that is asked about often takes another path.
    for (int k = 0; k < times; ++k) EXPECT_EQ(finder->nearest(from, 1).node, expected);
    EXPECT_EQ(nearest[from].node, expected);
    EXPECT_EQ(nearest[from].cost, costs(from, best));
    for (const int to : {best, 0, ranked[0]})
      EXPECT_EQ(finder->distance(from, to), costs(from, to));
  }
}

void expect_sound_graph(const Travel& travel, const CostMatrix& costs, Random& random) {
  NeighbourGraph graph = travel.neighbour_graph({.nearest = 3, .hubs = {0}}, {});
  const auto expect_sound = [&](auto& distances) {
    for (int turn = 0; turn < 200; ++turn) {
      const int a = random.below(costs.size());
      const int b = random.below(costs.size());
      const Cost limit = costs(a, random.below(costs.size()));
      const Cost limited = distances.below(a, b, limit);
      const Cost full = distances(b, a);
      EXPECT_EQ(std::min(limited, limit), std::min(full, limit));
      EXPECT_GE(full, costs(a, b));
      EXPECT_EQ(full == kUnreachable, costs(a, b) == kUnreachable);
      EXPECT_LE(distances.at_least(a, b), full);
      EXPECT_EQ(distances(a, 0), costs(a, 0));
    }
  };
  std::visit(expect_sound, graph.distances);
  travel.complete(graph, {}, {});
  std::visit(expect_sound, graph.distances);
}

void expect_agrees_with_its_matrix(const Travel& travel, Random& random) {
  const CostMatrix costs = matrix_of(travel);
  expect_lightest_tree(travel, costs, random);
  expect_nearest_nodes(travel, costs, random);
  expect_sound_graph(travel, costs, random);
}

TEST(GridTravel, DistancesAreTheOraclesAndNeverMore) {
  Random random(1);
  for (int turn = 0; turn < 150; ++turn) {
    const oracle::World world = oracle::random_world(random, 1, side_for(turn));
    const std::vector<Cell> cells = world.pick_cells(random, 8, turn % 2 == 0);
    const auto travel = grid_travel(Grid::of(world.map, world.moves, world.cut_corners), cells);
    const CostMatrix costs = matrix_of(*travel);
    for (int a = 0; a < costs.size(); ++a) {
      const std::vector<double> far = world.distances_from(cells[a]);
      for (int b = 0; b < costs.size(); ++b) {
        const double expected = far[world.map.index_of(cells[b])];
        ASSERT_EQ(costs(a, b) == kUnreachable, expected == oracle::kNoWay) << turn;
        if (expected == oracle::kNoWay) continue;
        const double length = static_cast<double>(costs(a, b)) / travel->units().per_length;
        EXPECT_LE(length, expected * (1 + 1e-12));
        EXPECT_GE(length, expected * (1 - (travel->units().exact ? 1e-12 : 1e-8)));
      }
    }
  }
}

TEST(GridTravel, EveryAnswerAgreesWithTheMatrix) {
  Random random(2);
  for (int turn = 0; turn < 120; ++turn) {
    SCOPED_TRACE(turn);
    const oracle::World world = oracle::random_world(random, 1, side_for(turn) + 8);
    const auto grid = Grid::of(world.map, world.moves, world.cut_corners);
    expect_agrees_with_its_matrix(*grid_travel(grid, world.pick_cells(random, 40, turn % 2 == 0)),
                                  random);
  }
}

/// Blocks and specks on plain floor, wider than a word of bits.
oracle::World world_of_blocks(Random& random) {
  const int width = 1 + random.below(140);
  const int height = 1 + random.below(80);
  std::vector<std::uint8_t> walls(static_cast<std::size_t>(width) * height);
  const int largest = random.pick(std::vector{1, 3, 20});
  for (int blocks = random.below(width * height / largest / largest / 2 + 2); blocks > 0;
       --blocks) {
    const Cell corner{random.below(width), random.below(height)};
    const int right = std::min(width, corner.x + 1 + random.below(largest));
    for (int y = std::min(height - 1, corner.y + random.below(largest)); y >= corner.y; --y) {
      for (int x = corner.x; x < right; ++x) walls[y * width + x] = 1;
    }
  }
  walls.front() = 0;
  return {Map::from_walls(width, height, walls),
          random.pick(std::vector{Moves::four, Moves::eight, Moves::king})};
}

TEST(SubgoalGraph, GivesTheDistancesAndPathsOfTheCells) {
  Random random(7);
  for (int turn = 0; turn < 120; ++turn) {
    SCOPED_TRACE(turn);
    const oracle::World world = world_of_blocks(random);
    const auto grid = Grid::of(world.map, world.moves, false);
    const auto graph = SubgoalGraph::build(*grid, 1e9);
    const std::vector<Cell> cells = world.pick_cells(random, 2 + random.below(24), false);
    const auto travel = searching_travel(grid, cells, graph.get());
    const CostMatrix expected = matrix_of(*searching_travel(grid, cells));
    const CostMatrix costs = matrix_of(*travel);
    SubgoalPaths paths(*grid, *graph);
    for (int a = 0; a < costs.size(); ++a) {
      for (int b = 0; b < costs.size(); ++b) {
        ASSERT_EQ(costs(a, b), expected(a, b));
        if (costs(a, b) == kUnreachable) continue;
        const Steps steps = paths.path(cells[a], cells[b]);
        Cell at = cells[a];
        for (const int step : steps) {
          ASSERT_TRUE(grid->can_step(grid->spot_of(at), step));
          at = grid->beyond(at, step);
        }
        ASSERT_EQ(at, cells[b]);
        ASSERT_EQ(cost_of_path(*grid, cells[a], steps), expected(a, b));
      }
    }
    expect_agrees_with_its_matrix(*travel, random);
  }
}

TEST(PointTravel, EveryAnswerAgreesWithTheMatrix) {
  Random random(3);
  for (int turn = 0; turn < 27; ++turn) {
    SCOPED_TRACE(turn);
    const int dimensions = 2 + turn / 9 % 3;
    std::vector<double> coordinates(static_cast<std::size_t>(dimensions) * (1 + random.below(150)));
    for (double& value : coordinates) {
      value = turn % 2 == 0 ? random.below(8) : 90 * random.fraction();
    }
    const auto travel = point_travel({coordinates, dimensions, static_cast<Metric>(turn % 9)});
    expect_agrees_with_its_matrix(*travel, random);
    expect_agrees_with_its_matrix(*matrix_travel(matrix_of(*travel), *travel), random);
  }
}

void expect_shortest_paths(const oracle::World& world,
                           const std::vector<std::pair<Cell, Cell>>& legs) {
  const Grid grid(world.map, world.moves, world.cut_corners);
  const std::vector<Steps> paths = shortest_paths(grid, legs, Workers::alone());
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    Cell cell = legs[leg].first;
    const double expected = world.distances_from(cell)[world.map.index_of(legs[leg].second)];
    double length = 0;
    for (const int direction : paths[leg]) {
      const Cell next = grid.beyond(cell, direction);
      length += world.step(std::exchange(cell, next), next);
    }
    EXPECT_EQ(cell, legs[leg].second);
    EXPECT_NEAR(length, expected, 1e-8 * expected);
  }
}

TEST(Paths, AreLegalAndShortest) {
  Random random(4);
  for (int turn = 0; turn < 100; ++turn) {
    const oracle::World world = oracle::random_world(random, 1, side_for(turn));
    const std::vector<Cell> cells = world.pick_cells(random, 10, true);
    std::vector<std::pair<Cell, Cell>> legs(16);
    for (auto& leg : legs) leg = {random.pick(cells), random.pick(cells)};
    for (int k = 0; k < 8; ++k) (k % 2 == 0 ? legs[k].first : legs[k].second) = cells.front();
    expect_shortest_paths(world, legs);
  }
}

TEST(Paths, FollowAMazeWhereAimingGivesUp) {
  Random random(6);
  for (const Moves moves : {Moves::four, Moves::eight, Moves::king}) {
    const oracle::World world{oracle::loopless_maze(random, 30), moves};
    const std::vector<Cell> cells = world.pick_cells(random, 40, true);
    std::vector<std::pair<Cell, Cell>> legs;
    for (std::size_t k = 1; k < cells.size(); ++k) legs.emplace_back(cells[k - 1], cells[k]);
    expect_shortest_paths(world, legs);
  }
}

TEST(Searches, StartAfreshAfterAnException) {
  Random random(7);
  for (int turn = 0; turn < 60; ++turn) {
    const oracle::World world = oracle::random_world(random, 10, 30);
    const auto grid = Grid::of(world.map, world.moves, world.cut_corners);
    const std::vector<Cell> cells = world.pick_cells(random, 10, true);
    const Stops stops(*grid, cells);
    StopSearch search(*grid, stops, nullptr);
    const auto costs_from_first = [&] {
      std::vector<Cost> costs(cells.size(), kUnreachable);
      search.from(0, 1, [&](int node, Cost cost) {
        costs[node] = cost;
        return true;
      });
      return costs;
    };
    const std::vector<Cost> expected = costs_from_first();
    const auto fail = [](int node, Cost /*cost*/) {
      return node == 0 ? throw std::bad_alloc() : true;
    };
    EXPECT_THROW(search.from(stops.size() - 1, 1, fail), std::bad_alloc);
    EXPECT_EQ(costs_from_first(), expected) << turn;
  }
}

TEST(Clearance, WallsEveryCellWithinTheRadius) {
  Random random(5);
  for (int turn = 0; turn < 200; ++turn) {
    MapData before{.width = 1 + random.below(14), .height = 1 + random.below(14)};
    for (int k = 0; k < before.width * before.height; ++k) {
      before.ground.push_back(random.below(25) == 0 ? Ground::unknown : Ground::floor);
    }
    const double radius = std::sqrt(random.below(30)) + 1e-9;
    MapData after = before;
    grow_walls(after, radius);
    for (int a = 0; a < std::ssize(after.ground); ++a) {
      bool is_near = false;
      for (int b = 0; b < std::ssize(after.ground); ++b) {
        const int down = a / after.width - b / after.width;
        const double far = std::hypot(a % after.width - b % after.width, down);
        is_near = is_near || (before.ground[b] != Ground::floor && far <= radius);
      }
      ASSERT_EQ(after.ground[a] != Ground::floor, is_near);
    }
  }
}

}  // namespace
}  // namespace gridtour
