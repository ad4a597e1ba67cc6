// Distances and paths among arrows and links, under every move rule.
#include <gtest/gtest.h>

#include <algorithm>

#include "one_way_maps.hpp"
#include "problem/effort.hpp"
#include "travel/distances/hub_labels.hpp"
#include "travel/grid/components.hpp"
#include "travel/grid/distance_fields.hpp"
#include "travel/grid/grid_travel.hpp"
#include "travel/grid/paths.hpp"

namespace gridtour {
namespace {

using oracle::OneWayWorld;

std::shared_ptr<const Grid> grid_for(const OneWayWorld& world) {
  return Grid::of(world.map(), world.ground.moves, world.ground.cut_corners);
}

/// Costs are rounded down, if at all.
testing::AssertionResult is_length(const Grid& grid, Cost cost, double expected) {
  const double length =
      cost == kUnreachable ? oracle::kNoWay : static_cast<double>(cost) / grid.units().per_length;
  const double loss = grid.units().exact ? 1e-12 : 1e-4;
  if (length <= expected * (1 + 1e-12) && length >= expected * (1 - loss)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << length << " is not " << expected;
}

void expect_shortest_walk(const OneWayWorld& world, const Grid& grid, std::pair<Cell, Cell> leg,
                          const Steps& steps, double shortest) {
  Cell here = leg.first;
  double walked = 0;
  for (const int step : steps) {
    const Cell next = grid.cell_of(grid.follow(grid.spot_of(here), step).node);
    walked += world.step(std::exchange(here, next), next);
  }
  EXPECT_EQ(here, leg.second);
  EXPECT_NEAR(walked, shortest, 1e-4 * shortest);
  EXPECT_TRUE(is_length(grid, cost_of_path(grid, leg.first, steps), shortest));
}

TEST(OneWayFloor, DistancesAndComponentsAreTheOracles) {
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const OneWayWorld world = oracle::one_way_world(random, 1, 10);
    const auto grid = grid_for(world);
    const std::vector<Cell> cells = world.ground.pick_cells(random, 5, false);
    const auto travel = grid_travel(grid, cells);
    const CostMatrix costs = travel->matrix({}).value_or(CostMatrix(0));
    const auto far = world.distances_among(cells);
    const Components& components = Components::of(*grid);
    for (int a = 0; a < std::ssize(cells); ++a) {
      const std::vector<Neighbour> row = travel->nearest_from({&a, 1});
      const std::vector<Neighbour> column = travel->nearest_to({&a, 1});
      for (int b = 0; b < std::ssize(cells); ++b) {
        ASSERT_TRUE(is_length(*grid, costs(a, b), far[a][b]));
        ASSERT_EQ(row[b].cost, costs(a, b));
        ASSERT_EQ(column[b].cost, costs(b, a));
        ASSERT_LE(travel->at_least(a, b), costs(a, b));
        ASSERT_EQ(
            components.condensation()->leads(components.at(cells[a]), components.at(cells[b])),
            far[a][b] != oracle::kNoWay);
        ASSERT_TRUE(!travel->properties().symmetric || costs(a, b) == costs(b, a));
      }
    }
  }
}

TEST(OneWayFloor, TheRelaxationOpensEveryStepBothWays) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const OneWayWorld world = oracle::one_way_world(random, 2, 8, 0.5);
    const auto grid = grid_for(world);
    if (grid->properties().symmetric) continue;
    const std::vector<Cell> cells = world.ground.pick_cells(random, 4, false);
    const CostMatrix costs =
        grid_travel(grid, cells)->two_way()->matrix({}).value_or(CostMatrix(0));
    const auto far = world.distances_among(cells, true);
    for (int a = 0; a < std::ssize(cells); ++a) {
      for (int b = 0; b < std::ssize(cells); ++b) {
        ASSERT_TRUE(is_length(*grid, costs(a, b), far[a][b]));
        ASSERT_EQ(grid->region(cells[a]) == grid->region(cells[b]), far[a][b] != oracle::kNoWay);
      }
    }
  }
}

TEST(OneWayFloor, PathsAreLegalAndShortest) {
  Workers workers(1);
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const OneWayWorld world = oracle::one_way_world(random, 2, 9);
    const auto grid = grid_for(world);
    // A few legs use distance fields. Many that share a cell use one search each way.
    const std::vector<Cell> cells = world.pick_joined_cells(random, seed % 6 == 0 ? 14 : 4);
    const auto far = world.distances_among(cells);
    std::vector<std::pair<Cell, Cell>> legs;
    std::vector<double> lengths;
    for (std::size_t a = 0; a < cells.size(); ++a) {
      for (std::size_t b = 0; b < cells.size(); ++b) {
        if (far[a][b] == oracle::kNoWay) continue;
        legs.emplace_back(cells[a], cells[b]);
        lengths.push_back(far[a][b]);
      }
    }
    const std::vector<Steps> paths = shortest_paths(*grid, legs, workers);
    WaysBack ways(*grid);
    for (std::size_t k = 0; k < legs.size(); ++k) {
      expect_shortest_walk(world, *grid, legs[k], paths[k], lengths[k]);
      ways.search(legs[k].second, {&legs[k].first, 1});
      expect_shortest_walk(world, *grid, legs[k], ways.path_from(legs[k].first), lengths[k]);
    }
  }
}

TEST(DistanceFields, GiveTheOraclesDistancesAndPaths) {
  int tried = 0;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const OneWayWorld world = seed % 3 == 0 ? OneWayWorld{oracle::random_world(random, 1, 9)}
                                            : oracle::one_way_world(random, 1, 9);
    const auto grid = grid_for(world);
    const std::vector<Cell> cells = world.ground.pick_cells(random, 4, false);
    EXPECT_EQ(DistanceFields::of(*grid, effort::kMostGoalsForFields + 1), nullptr);
    const DistanceFields* fields = DistanceFields::of(*grid, cells.size());
    if (fields == nullptr) continue;
    ++tried;
    EXPECT_EQ(DistanceFields::of(*grid, 1), fields);
    const auto far = world.distances_among(cells);
    for (std::size_t a = 0; a < cells.size(); ++a) {
      for (std::size_t b = 0; b < cells.size(); ++b) {
        const int from = grid->spot_of(cells[a]);
        const int to = grid->spot_of(cells[b]);
        ASSERT_TRUE(is_length(*grid, fields->distance(from, to), far[a][b]));
        if (grid->has_links() || far[a][b] == oracle::kNoWay) continue;
        expect_shortest_walk(world, *grid, {cells[a], cells[b]}, fields->path(from, to), far[a][b]);
      }
    }
  }
  EXPECT_GT(tried, 50);
}

TEST(DistanceFields, AreRefusedWhereTheyWouldNotFit) {
  const Map dear = Map::from_costs(3, 1, {1, 1e8, 1});
  EXPECT_EQ(DistanceFields::of(Grid(dear, Moves::four, false), 1), nullptr);
  const Map large = Map::from_walls(100, 100, std::vector<std::uint8_t>(10'000));
  EXPECT_EQ(DistanceFields::of(Grid(large, Moves::four, false), 1), nullptr);
}

/// Asks about the ways from `from`, whose true costs are in `row`, in no order.
template <class D>
void expect_real_walks(D& distances, D fresh, int from, std::span<const Neighbour> row,
                       Random& random) {
  for (int turn = 0; turn < 30; ++turn) {
    const int to = random.below(distances.size());
    const Cost limit = random.pick(row).cost;
    ASSERT_LE(distances.estimate(from, to), fresh(from, to));
    const Cost limited = distances.below(from, to, limit);
    distances(to, from);  // The way back must not be taken for it.
    const Cost full = distances(from, to);
    ASSERT_EQ(full, fresh(from, to));
    ASSERT_EQ(std::min(limited, limit), std::min(full, limit));
    ASSERT_GE(full, row[to].cost);
    ASSERT_EQ(full == kUnreachable, row[to].cost == kUnreachable);
    ASSERT_LE(distances.at_least(from, to), full);
  }
}

TEST(OneWayGraph, IsNeverTooShortAndLeadsWhereTheFloorDoes) {
  for (int seed = 0; seed < 41; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    // The last has too many stops to store their distances.
    const bool is_large = seed == 40;
    const OneWayWorld world = is_large ? oracle::one_way_world(random, 48, 48, 0.15)
                                       : oracle::one_way_world(random, 6, 14);
    const auto grid = grid_for(world);
    const std::vector<Cell> cells =
        world.ground.pick_cells(random, is_large ? effort::kMostStoredStops + 1 : 40, false);
    const auto travel = grid_travel(grid, cells);
    NeighbourGraph graph = travel->neighbour_graph({.nearest = seed % 4, .hubs = {0}}, {});
    AnyDistances searched = graph.distances;
    AnyDistances labelled = graph.distances;
    if (auto* own = std::get_if<GraphDistances>(&labelled); own && !is_large) own->add_labels({});
    travel->complete(graph, {}, {});
    for (int turn = 0; turn < 2; ++turn) {
      const int from = random.below(travel->size());
      const std::vector<Neighbour> row = travel->nearest_from({&from, 1});
      const std::vector<double> far = world.distances_from(cells[from]);
      for (std::size_t to = 0; to < cells.size(); ++to) {
        ASSERT_TRUE(is_length(*grid, row[to].cost, far[world.map().index_of(cells[to])]));
      }
      for (AnyDistances* kind : {&searched, &labelled, &graph.distances}) {
        std::visit([&](auto& own) { expect_real_walks(own, own, from, row, random); }, *kind);
        EXPECT_EQ(std::visit([&](auto& own) { return own(from, 0); }, *kind), row[0].cost);
      }
    }
  }
}

TEST(HubLabels, GiveDirectedDistances) {
  for (int seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int size = 1 + random.below(40);
    std::vector<Edge> arcs(random.below(4 * size + 1));
    for (Edge& arc : arcs) arc = {random.below(size), random.below(size), random.below(6)};
    const NeighbourLists forward(size, arcs, NeighbourLists::Ends::first);
    const NeighbourLists backward(size, arcs, NeighbourLists::Ends::second);
    const HubLabels labels = HubLabels::build(forward, &backward, 1e9, {}).value_or(HubLabels());
    ASSERT_EQ(labels.size(), size);
    SpreadLabel spread;
    for (int from = 0; from < size; ++from) {
      std::vector<Cost> far(size, kUnreachable);
      far[from] = 0;
      for (std::vector<Cost> before; before != far;) {
        before = far;
        for (const Edge& arc : arcs) far[arc.b] = std::min(far[arc.b], far[arc.a] + arc.cost);
      }
      spread.spread(labels.out_of(from), size);
      for (int to = 0; to < size; ++to) ASSERT_EQ(spread.distance(labels.into(to)), far[to]);
    }
  }
}

}  // namespace
}  // namespace gridtour
