#include "check/grid_search.hpp"

#include <algorithm>
#include <limits>
#include <queue>

namespace gridtour::checking {
namespace {

constexpr double kNoWay = std::numeric_limits<double>::infinity();

struct Frontier {
  double estimate = 0;
  double cost = 0;
  Cell cell{};

  /// Among equal estimates the furthest comes first, which crosses open floor in a straight line.
  bool operator<(const Frontier& other) const {
    return estimate != other.estimate ? estimate > other.estimate : cost < other.cost;
  }
};

}  // namespace

void GridSearch::prepare_for(const Map& map) {
  if (map_ && &map_->data() == &map.data()) return;
  map_ = map;
  const std::vector<double>& costs = map.data().costs;
  cheapest_cell_ = costs.empty() ? 1 : *std::ranges::min_element(costs);
  reached_.assign(map.data().ground.size(), kNoWay);
}

double GridSearch::least_by_link(const GridRules& rules, Cell to) const {
  constexpr std::size_t kMostLinksTried = 1000;  // More would take longer than they save.
  if (rules.links().all().size() > kMostLinksTried) return 0;
  double least = kNoWay;
  for (const LinkTable::Way& last : rules.links().all()) {
    least = std::min(least, last.cost + cheapest_cell_ * rules.open_length(last.there, to));
  }
  return least;
}

double GridSearch::shortest(const GridRules& rules, Cell from, Cell to) {
  // Sums of the same steps in another order differ in their last bits; that is no better way.
  constexpr double kNoise = 1e-13;
  const Map& map = rules.map();
  prepare_for(map);
  const double by_link = least_by_link(rules, to);
  std::priority_queue<Frontier> frontier;
  std::vector<std::size_t> touched;
  const auto reach = [&](Cell cell, double cost) {
    double& best = reached_[map.index_of(cell)];
    if (cost >= best * (1 - kNoise)) return;
    if (best == kNoWay) touched.push_back(map.index_of(cell));
    best = cost;
    frontier.push(
        {cost + std::min(by_link, cheapest_cell_ * rules.open_length(cell, to)), cost, cell});
  };
  reach(from, 0);
  while (!frontier.empty() && frontier.top().cell != to) {
    const Frontier here = frontier.top();
    frontier.pop();
    if (here.cost > reached_[map.index_of(here.cell)]) continue;
    rules.for_each_step_from(here.cell,
                             [&](Cell next, double cost) { reach(next, here.cost + cost); });
  }
  const double cost = reached_[map.index_of(to)];
  for (const std::size_t index : touched) reached_[index] = kNoWay;
  return cost;
}

}  // namespace gridtour::checking
