#include <algorithm>
#include <numeric>
#include <tuple>

#include "order/greedy/greedy.hpp"
#include "planner/methods.hpp"
#include "travel/grid/grid_travel.hpp"

namespace gridtour {
namespace {

/// Each node's place in the tie rule: the smaller y, then the smaller x, then input order.
std::vector<int> tie_ranks(const CompiledJob& compiled) {
  std::vector<int> ranks(compiled.nodes());
  if (compiled.map) {
    const Map& map = *compiled.map;
    std::ranges::transform(compiled.cells, ranks.begin(), [&](Cell cell) {
      return (map.data().frame ? -cell.y : cell.y) * map.width() +
             cell.x;  // A frame's y points up.
    });
    return ranks;
  }
  const Problem& problem = compiled.problem;
  std::vector<int> first_tasks(compiled.nodes(), problem.tasks());
  for (int task = problem.tasks() - 1; task >= 0; --task) {
    for (const int node : problem.places(task)) first_tasks[node] = task;
  }
  std::vector<std::tuple<double, double, int, int>> keys;
  keys.reserve(compiled.nodes());
  for (int node = 0; node < compiled.nodes(); ++node) {
    const Position position = compiled.position_of(node);
    keys.emplace_back(position.y, position.x, first_tasks[node], node);
  }
  std::ranges::sort(keys);
  for (int rank = 0; rank < compiled.nodes(); ++rank) ranks[std::get<3>(keys[rank])] = rank;
  return ranks;
}

}  // namespace

std::vector<Itinerary> walk_greedily(const Context& context, Strategy strategy, Cutoff& cutoff) {
  const Problem& problem = context.problem();
  std::vector<int> ranks = tie_ranks(context.compiled());
  std::vector<int> depots = problem.depots;
  std::ranges::sort(depots, {}, [&](int depot) { return ranks[depot]; });
  std::vector<Neighbour> nearest_depots;
  if (!depots.empty()) nearest_depots = context.travel().nearest_of(depots);
  // Even on open ground, a short search finds the next of many targets sooner than an index does.
  constexpr std::size_t kMostCellsForEachNode = 8;
  const CompiledJob& compiled = context.compiled();
  std::unique_ptr<Travel> searches;
  if (strategy == Strategy::nearest && compiled.map && depots.empty() &&
      compiled.map->data().ground.size() < kMostCellsForEachNode * compiled.cells.size()) {
    searches = searching_travel(grid_of(context.job(), *compiled.map), compiled.cells);
  }
  const auto finder = (searches ? *searches : context.travel()).finder(std::move(ranks));
  return strategy == Strategy::nearest ? nearest_first(problem, *finder, nearest_depots, cutoff)
                                       : given_order(problem, *finder, nearest_depots, cutoff);
}

}  // namespace gridtour
