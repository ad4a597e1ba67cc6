// The parts of order batching, against slow and obvious answers.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "order/batching/batch_search.hpp"
#include "order/batching/cart_router.hpp"
#include "random_maps.hpp"
#include "travel/grid/corridors.hpp"

namespace gridtour::batching {
namespace {

constexpr Length kNoLimit = std::numeric_limits<Length>::max();

/// A maze with a few more openings, which make loops and now and then a wide spot.
Map narrow_floor(Random& random) {
  const Map maze = oracle::loopless_maze(random, 2 + random.below(4));
  const int side = maze.width();
  std::vector<std::uint8_t> walls;
  walls.reserve(static_cast<std::size_t>(side) * side);
  for (int k = 0; k < side * side; ++k)
    walls.push_back(maze.is_floor({k % side, k / side}) ? 0 : 1);
  for (int left = random.below(2 * side); left > 0; --left) walls[random.below(side * side)] = 0;
  return Map::from_walls(side, side, walls);
}

/// From node 0 and back, by trying every order.
double shortest_tour(const oracle::World& world, std::span<const Cell> cells,
                     std::vector<int> nodes) {
  std::vector<std::vector<double>> far(cells.size());
  far[0] = world.distances_from(cells[0]);
  for (const int node : nodes) far[node] = world.distances_from(cells[node]);
  std::ranges::sort(nodes);
  double least = oracle::kNoWay;
  do {
    double length = 0;
    int here = 0;
    for (const int node : nodes) {
      length += far[std::exchange(here, node)][world.map.index_of(cells[node])];
    }
    least = std::min(least, length + far[here][world.map.index_of(cells[0])]);
  } while (std::ranges::next_permutation(nodes).found);
  return least;
}

/// False if the floor is too wide for the programme.
bool expect_shortest_tours(const oracle::World& world, std::span<const Cell> cells,
                           Random& random) {
  const auto tours = CorridorTours::of(corridors_of(world.map, cells, 0, 300).value(), 2000);
  for (int trial = 0; tours && trial < 6; ++trial) {
    std::vector<int> nodes(cells.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    random.shuffle(nodes);
    nodes.resize(std::min<std::size_t>(nodes.size(), 1 + trial));
    EXPECT_EQ(tours->length(tours->stops_at(nodes)), shortest_tour(world, cells, nodes));
  }
  return tours.has_value();
}

TEST(CorridorTours, EqualExhaustiveToursOnNarrowFloors) {
  int compared = 0;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const oracle::World world{narrow_floor(random)};
    const std::vector<Cell> cells = world.pick_cells(random, 15, true);
    if (expect_shortest_tours(world, cells, random)) ++compared;
  }
  EXPECT_GE(compared, 80);
}

TEST(CorridorTours, HoldMoreStopsInALoopThanAWordHasBits) {
  constexpr int kWidth = 80;
  std::vector<std::uint8_t> walls(std::size_t{3} * kWidth);
  std::fill_n(walls.begin() + kWidth + 1, kWidth - 2, 1);
  const oracle::World world{Map::from_walls(kWidth, 3, walls)};
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    EXPECT_TRUE(expect_shortest_tours(world, world.pick_cells(random, 1000, true), random));
  }
}

TEST(CorridorTours, AreNotMadeForOpenFloor) {
  const Map open = Map::from_walls(30, 30, std::vector<std::uint8_t>(900));
  EXPECT_FALSE(corridors_of(open, std::vector<Cell>{{0, 0}, {5, 5}}, 0, 300));
}

/// The legs keep no triangle inequality, and some picks have a choice of points.
BatchProblem random_batches(Random& random, int orders, bool is_symmetric) {
  constexpr int kPoints = 30;
  BatchProblem problem{Legs(kPoints)};
  problem.legs.is_symmetric = is_symmetric;
  for (int a = 0; a < kPoints; ++a) {
    for (int b = 0; b < a; ++b) {
      problem.legs.set(a, b, random.below(Legs::kLongest + 1));
      problem.legs.set(b, a, is_symmetric ? problem.legs(a, b) : random.below(Legs::kLongest + 1));
    }
  }
  problem.capacity = 12;
  problem.most_totes = 3;
  for (int task = 0; std::ssize(problem.orders) < orders;) {
    Order& order = problem.orders.emplace_back(Order{.load = 1 + random.below(6), .totes = 1});
    order.picks.resize(1 + random.below(4));
    for (Pick& pick : order.picks) {
      pick.task = task++;
      pick.points.resize(random.below(4) == 0 ? 2 : 1);
      for (int& point : pick.points) point = 1 + random.below(kPoints - 1);
    }
  }
  return problem;
}

/// The tour makes each pick of the cart's orders once, and has the length that the cart states.
void expect_sound(const BatchProblem& problem, const Cart& cart) {
  std::vector<std::pair<int, int>> wanted;
  for (const int order : cart.orders) {
    for (const Pick& pick : problem.orders[order].picks) wanted.emplace_back(order, pick.task);
  }
  std::vector<std::pair<int, int>> made;
  Length length = 0;
  int here = 0;
  for (const Call& call : cart.tour) {
    made.emplace_back(call.order, call.pick->task);
    EXPECT_GT(std::ranges::count(call.pick->points, call.point), 0);
    length += problem.legs(std::exchange(here, call.point), call.point);
  }
  EXPECT_TRUE(std::ranges::is_permutation(made, wanted));
  EXPECT_EQ(cart.length, length + problem.legs(here, 0));
}

TEST(CartRouter, KeepsItsLengthTrueAndPolishingNeverAddsToIt) {
  int shortened = 0;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const BatchProblem problem = random_batches(random, 8, seed % 2 == 0);
    CartRouter router(problem);
    Cart cart;
    for (int order = 0; order < std::ssize(problem.orders); ++order) {
      const Cart old = cart;
      router.insert(order, cart, kNoLimit);
      cart.orders.push_back(order);
      expect_sound(problem, cart);
      const Length inserted = cart.length;
      router.polish(cart, old);
      expect_sound(problem, cart);
      EXPECT_LE(cart.length, inserted);
      if (cart.length < inserted) ++shortened;
    }
    const Length polished = cart.length;
    router.kick(cart, 5, random);
    expect_sound(problem, cart);
    EXPECT_LE(cart.length, polished);

    Cart rest{.orders = {0, 1, 3, 4, 6, 7}};
    router.remove(cart, std::vector{2, 5}, rest);
    expect_sound(problem, rest);
  }
  EXPECT_GT(shortened, 100);
}

// Few carts are chosen from a pool, more are guided by zones, and many are cut into parts.
TEST(BatchSearch, GivesTheSameSoundCartsOnAnyNumberOfThreads) {
  for (const auto& [orders, effort] : {std::pair(30, 0.5), {200, 0.005}, {700, 0.005}}) {
    SCOPED_TRACE(orders);
    Random random(orders);
    const BatchProblem problem = random_batches(random, orders, orders != 200);
    const auto tasks_on = [&, effort = effort](int threads) {
      Workers workers(threads);
      std::vector<std::vector<int>> tasks;
      std::vector<int> carts_of(problem.orders.size());
      for (const Cart& cart : batch_orders(problem, effort, {.workers = &workers})) {
        expect_sound(problem, cart);
        Load load = 0;
        for (const int order : cart.orders) {
          ++carts_of[order];
          load += problem.orders[order].load;
        }
        EXPECT_LE(load, problem.capacity);
        EXPECT_LE(std::ssize(cart.orders), problem.most_totes);
        tasks.emplace_back();
        for (const Call& call : cart.tour) tasks.back().push_back(call.pick->task);
      }
      EXPECT_EQ(carts_of, std::vector(carts_of.size(), 1));
      return tasks;
    };
    EXPECT_EQ(tasks_on(1), tasks_on(3));
  }
}

}  // namespace
}  // namespace gridtour::batching
