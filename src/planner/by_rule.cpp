#include <algorithm>
#include <numeric>
#include <tuple>

#include "order/rules.hpp"
#include "planner/methods.hpp"
#include "planner/walkable.hpp"
#include "travel/grid/grid_travel.hpp"

namespace gridtour {
namespace {

/// Each node's place in the tie rule: the smaller y, then the smaller x, then input order.
std::vector<int> tie_ranks(const Screened& screened) {
  std::vector<int> ranks(screened.nodes());
  if (screened.map) {
    const Map& map = *screened.map;
    std::ranges::transform(screened.cells, ranks.begin(), [&](Cell cell) {
      return (map.data().frame ? -cell.y : cell.y) * map.width() +
             cell.x;  // A frame's y points up.
    });
    return ranks;
  }
  const RoutingProblem& problem = screened.problem;
  std::vector<int> first_tasks(screened.nodes(), problem.tasks());
  for (int task = problem.tasks() - 1; task >= 0; --task) {
    for (const int node : problem.places(task)) first_tasks[node] = task;
  }
  std::vector<std::tuple<double, double, int, int>> keys;
  keys.reserve(screened.nodes());
  for (int node = 0; node < screened.nodes(); ++node) {
    const Position position = screened.position_of(node);
    keys.emplace_back(position.y, position.x, first_tasks[node], node);
  }
  std::ranges::sort(keys);
  for (int rank = 0; rank < screened.nodes(); ++rank) ranks[std::get<3>(keys[rank])] = rank;
  return ranks;
}

}  // namespace

std::vector<Itinerary> walk_by_rule(const Context& context, Strategy strategy, Cutoff& cutoff) {
  const RoutingProblem& problem = context.problem();
  std::vector<int> ranks = tie_ranks(context.screened());
  std::vector<int> depots = problem.depots;
  std::ranges::sort(depots, {}, [&](int depot) { return ranks[depot]; });
  std::vector<Neighbour> nearest_depots;
  if (!depots.empty()) nearest_depots = context.travel().nearest_of(depots);
  // Even on open ground, a short search finds the next of many targets sooner than an index does.
  constexpr std::size_t kMostCellsForEachNode = 8;
  const Screened& screened = context.screened();
  std::unique_ptr<Travel> searches;
  if (strategy == Strategy::nearest && screened.map && depots.empty() &&
      screened.map->data().ground.size() < kMostCellsForEachNode * screened.cells.size()) {
    searches = searching_travel(grid_of(context.job(), *screened.map), screened.cells);
  }
  const auto finder = (searches ? *searches : context.travel()).finder(std::move(ranks));
  return strategy == Strategy::nearest ? nearest_first(problem, *finder, nearest_depots, cutoff)
                                       : given_order(problem, *finder, nearest_depots, cutoff);
}

}  // namespace gridtour
