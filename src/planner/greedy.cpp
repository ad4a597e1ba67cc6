#include "planner/greedy.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "job/sequence.hpp"
#include "motion/routes.hpp"
#include "order/greedy/greedy.hpp"
#include "order/greedy/ruled_greedy.hpp"
#include "planner/avoid.hpp"
#include "planner/batches.hpp"
#include "planner/judge.hpp"
#include "problem/effort.hpp"
#include "travel/grid/grid_travel.hpp"
#include "travel/matrix/matrix_travel.hpp"

namespace gridtour {
namespace {

/// Each node's place in the tie rule: the smaller y, then the smaller x, then input order.
std::vector<int> tie_ranks(const Context& context) {
  const CompiledJob& compiled = context.compiled();
  std::vector<int> ranks(compiled.nodes);
  if (compiled.map) {
    const Map& map = *compiled.map;
    std::ranges::transform(compiled.cells, ranks.begin(), [&](Cell cell) {
      return (map.data().frame ? -cell.y : cell.y) * map.width() +
             cell.x;  // A frame's y points up.
    });
    return ranks;
  }
  const Problem& problem = context.problem();
  std::vector<int> first_tasks(compiled.nodes, problem.tasks());
  for (int task = problem.tasks() - 1; task >= 0; --task) {
    for (const int node : problem.places(task)) first_tasks[node] = task;
  }
  std::vector<std::tuple<double, double, int, int>> keys;
  keys.reserve(compiled.nodes);
  for (int node = 0; node < compiled.nodes; ++node) {
    const Position position = compiled.position_of(node);
    keys.emplace_back(position.y, position.x, first_tasks[node], node);
  }
  std::ranges::sort(keys);
  for (int rank = 0; rank < compiled.nodes; ++rank) ranks[std::get<3>(keys[rank])] = rank;
  return ranks;
}

/// Empty if the job has no sequence.
std::vector<int> tasks_in_sequence(const Context& context) {
  const std::vector<int> targets = given_sequence(context.job());
  if (targets.empty()) return {};
  std::vector<int> turns(targets.size());
  for (int turn = 0; turn < std::ssize(targets); ++turn) turns[targets[turn]] = turn;
  std::vector<int> tasks(context.problem().tasks());
  std::iota(tasks.begin(), tasks.end(), 0);
  std::ranges::stable_sort(tasks, {},
                           [&](int task) { return turns[context.problem().target(task)]; });
  return tasks;
}

}  // namespace

Itineraries walk_greedily(const Context& context, Strategy strategy, Cutoff& cutoff) {
  const Problem& problem = context.problem();
  if (strategy == Strategy::given) {
    if (auto plan = fill_carts_in_turn(context, tasks_in_sequence(context), cutoff.budget()))
      return std::move(*plan);
  }
  std::vector<int> ranks = tie_ranks(context);
  std::vector<int> depots = problem.depots();
  std::ranges::sort(depots, {}, [&](int depot) { return ranks[depot]; });
  std::vector<Neighbour> nearest_depots;
  if (!depots.empty()) nearest_depots = context.travel().nearest_to(depots);
  // Even on open ground, a short search finds the next of many targets sooner than an index does.
  constexpr std::size_t kMostCellsForEachNode = 8;
  const CompiledJob& compiled = context.compiled();
  std::unique_ptr<Travel> searches;
  if (strategy == Strategy::nearest && compiled.map && depots.empty() &&
      compiled.map->data().ground.size() < kMostCellsForEachNode * compiled.cells.size()) {
    searches = searching_travel(grid_of(context.job(), *compiled.map), compiled.cells);
  }
  const Travel& travel = context.travel();
  if (!problem.is_plain() && travel.has_walls() &&
      effort::affords_matrix_under_rules(travel.size(), travel.matrix_microseconds(), 2)) {
    // To see whether an agent could finish takes many distances.
    if (auto matrix = travel.matrix({})) searches = matrix_travel(std::move(*matrix), travel);
  }
  if (!problem.is_plain() || problem.has(Feature::dead_ends)) {
    const auto finder = (searches ? *searches : travel).finder(ranks);
    const GreedyTravel ways{*finder,
                            ranks,
                            nearest_depots,
                            [&](int from, int to) { return travel.at_least(from, to); },
                            [&](int node) {
                              return (searches ? *searches : travel).nearest_from({&node, 1});
                            },
                            [&](int node) {
                              return travel.nearest_to({&node, 1});
                            }};
    return greedy_under_rules(problem, strategy, tasks_in_sequence(context), ways, cutoff);
  }
  const auto finder = (searches ? *searches : travel).finder(std::move(ranks));
  return strategy == Strategy::nearest
             ? nearest_first(problem, *finder, nearest_depots, cutoff)
             : given_order(problem, tasks_in_sequence(context), *finder, nearest_depots, cutoff);
}

Cutoff greedy_cutoff(const Context& context, const Budget& budget) {
  return {budget, effort::least_greedy_seconds(context.travel().search_seconds())};
}

std::optional<Solution> plan_greedily(const Attempt& attempt) {
  Cutoff cutoff = greedy_cutoff(attempt.context, attempt.budget.share(0.7));
  Solution solution{walk_greedily(attempt.context, attempt.strategy, cutoff)};
  const Problem& problem = attempt.context.problem();
  if (cutoff.was_due() && (!problem.is_plain() || problem.has(Feature::dead_ends))) {
    attempt.context.warn("time ran out, so the last targets were not tried");
  } else if (cutoff.was_due()) {
    attempt.context.warn(
        attempt.strategy == Strategy::nearest
            ? "time ran out, so the last targets are not served nearest first"
            : "time ran out, so the last targets' agents and places were not chosen by distance");
  }
  return solution;
}

std::optional<Baselines> price_baselines(const Context& context, const Budget& budget) {
  if (!context.problem().features().within(kGreedyFeatures)) {
    context.warn("given and nearest cannot keep the job's rules, so there is no comparison");
    return std::nullopt;
  }
  Cutoff cutoff = greedy_cutoff(context, budget);
  std::vector<std::string_view> failures;
  const auto price = [&](Strategy strategy, std::string_view name) {
    Itineraries itineraries = walk_greedily(context, strategy, cutoff);
    if (itineraries.empty()) return failures.emplace_back(name), 0.0;
    if (context.job().avoid) {
      const std::vector<Route> routes =
          avoid_each_other(context, itineraries, false, budget.share(0.3)).routes;
      const auto is_required = [&](int task) { return context.problem().is_required(task); };
      if (routes.empty() ||
          std::ranges::any_of(left_out_by(context.problem(), itineraries), is_required)) {
        failures.push_back(name);
      }
      return value_of(context.job(), routes) + lost_prizes(context, itineraries);
    }
    const std::vector<Steps> paths = find_paths(context, itineraries, *budget.workers, &cutoff);
    if (cutoff.was_due()) return 0.0;
    if (evaluate_paths(context, itineraries, paths).score.unserved > 0) failures.push_back(name);
    return value_of(context.job(), price_routes(context, itineraries, paths)) +
           lost_prizes(context, itineraries);
  };
  Baselines baselines;
  if (budget.affords(context.travel().search_seconds())) {
    baselines.given = price(Strategy::given, "given");
    if (!cutoff.was_due()) baselines.nearest = price(Strategy::nearest, "nearest");
    if (!failures.empty()) {
      context.warn(
          fmt::format("{} found no plan that serves every target, so there is no comparison",
                      fmt::join(failures, " and ")));
      return std::nullopt;
    }
    if (!cutoff.was_due()) return baselines;
  }
  context.warn("time ran out before given and nearest were priced, so there is no comparison");
  return std::nullopt;
}

}  // namespace gridtour
