#include "order/vrp/search/fragments.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include "problem/effort.hpp"
#include "problem/hold.hpp"

namespace gridtour::vrp {
namespace {

using Path = std::vector<int>;

/// Near pairs of tasks, the most promising first.
std::vector<Edge> ranked_pairs(const Problem& problem, const NeighbourLists& neighbours,
                               std::span<const Surroundings> around, bool by_savings) {
  const NearTasks near(problem, neighbours, effort::first_pairs_for_each(problem.tasks()));
  std::vector<Edge> pairs;
  for (int task = 0; task < problem.tasks(); ++task) {
    const Cost own = around[problem.place_nodes()[task]].to_depot;
    for (const NearTask& other : near[task]) {
      const Cost saved = by_savings ? own + around[other.node].from_depot : 0;
      if (task < other.task) pairs.push_back({task, other.task, other.cost - saved});
    }
  }
  std::ranges::sort(pairs, {},
                    [](const Edge& pair) { return std::tie(pair.cost, pair.a, pair.b); });
  return pairs;
}

std::vector<Path> joined_paths(std::span<const Edge> pairs, std::vector<Load> loads,
                               Load capacity) {
  std::vector<std::array<int, 2>> links(loads.size(), {kNone, kNone});
  std::vector<int> far_end(loads.size());
  std::iota(far_end.begin(), far_end.end(), 0);
  for (const auto& [a, b, rank] : pairs) {
    if (links[a][1] != kNone || links[b][1] != kNone || far_end[a] == b) continue;
    if (loads[a] > capacity - loads[b]) continue;
    links[a][links[a][0] == kNone ? 0 : 1] = b;
    links[b][links[b][0] == kNone ? 0 : 1] = a;
    const int first = far_end[a];
    const int last = far_end[b];
    far_end[first] = last;
    far_end[last] = first;
    loads[first] = loads[last] = loads[a] + loads[b];
  }

  std::vector<Path> paths;
  for (int task = 0; task < std::ssize(loads); ++task) {
    if (links[task][1] != kNone || far_end[task] < task) continue;
    Path& path = paths.emplace_back();
    for (int at = task, previous = kNone; at != kNone;) {
      path.push_back(at);
      previous = std::exchange(at, links[at][links[at][0] == previous ? 1 : 0]);
    }
  }
  return paths;
}

/// Hands out paths, each time the one with an end nearest to a node along the neighbour lists.
class NearestPaths {
 public:
  NearestPaths(std::vector<Path> paths, std::span<const int> nodes,
               const NeighbourLists& neighbours)
      : paths_(std::move(paths)),
        neighbours_(neighbours),
        first_end_(neighbours.size(), kNone),
        next_end_(2 * paths_.size()),
        costs_(neighbours.size(), kUnreachable) {
    for (int end = 0; end < std::ssize(next_end_); ++end) {
      const Path& path = paths_[end / 2];
      next_end_[end] = std::exchange(first_end_[nodes[end % 2 == 0 ? path[0] : path.back()]], end);
    }
  }

  Path take(int from) {
    const int end = nearest_end(from);
    Path path = std::exchange(paths_[end / 2], {});
    if (end % 2 == 1) std::ranges::reverse(path);
    return path;
  }

 private:
  int free_end_at(int node) {
    int& end = first_end_[node];
    while (end != kNone && paths_[end / 2].empty()) end = next_end_[end];
    return end;
  }

  void offer(int node, Cost cost) {
    if (cost >= costs_[node]) return;
    if (costs_[node] == kUnreachable) seen_.push_back(node);
    costs_[node] = cost;
    queue_.emplace_back(cost, node);
    std::ranges::push_heap(queue_, std::greater<>());
  }

  int nearest_end(int from) {
    for (const int node : seen_) costs_[node] = kUnreachable;
    seen_.clear();
    queue_.clear();
    for (offer(from, 0); !queue_.empty();) {
      std::ranges::pop_heap(queue_, std::greater<>());
      const auto [cost, node] = queue_.back();
      queue_.pop_back();
      if (cost > costs_[node]) continue;
      if (const int end = free_end_at(node); end != kNone) return end;
      for (const Neighbour& next : neighbours_[node]) offer(next.node, cost + next.cost);
    }
    while (paths_[first_left_].empty()) ++first_left_;
    return 2 * first_left_;
  }

  std::vector<Path> paths_;
  const NeighbourLists& neighbours_;
  std::vector<int> first_end_;  ///< For each node. Path p has the ends 2p and 2p + 1.
  std::vector<int> next_end_;
  std::vector<Cost> costs_;
  std::vector<int> seen_;
  std::vector<std::pair<Cost, int>> queue_;
  int first_left_ = 0;
};

}  // namespace

bool needs_several_trips(const Problem& problem, Load capacity) {
  Hold hold(capacity);
  for (const Load load : problem.loads()) hold.add(load);
  return hold.room() < 0;
}

std::vector<Path> chained_fragments(const Problem& problem, const NeighbourLists& neighbours,
                                    std::span<const Surroundings> around, Load capacity, int from) {
  const bool several_trips = needs_several_trips(problem, capacity);
  std::vector<Path> paths =
      joined_paths(ranked_pairs(problem, neighbours, around, several_trips),
                   several_trips ? problem.loads() : std::vector<Load>(problem.tasks()), capacity);
  // Trips from one depot cost the same in any order.
  if (several_trips && problem.depots().size() == 1) return paths;

  std::vector<Path> chain(paths.size());
  NearestPaths left(std::move(paths), problem.place_nodes(), neighbours);
  for (Path& path : chain) {
    path = left.take(from);
    from = problem.place_nodes()[path.back()];
  }
  return chain;
}

}  // namespace gridtour::vrp
