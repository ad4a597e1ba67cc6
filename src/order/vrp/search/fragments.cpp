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

using Path = Fragments::Path;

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

}  // namespace

/// Near pairs of tasks, the most promising first. Of the tasks at one node, each is paired with the
/// next, and a few with those elsewhere.
std::vector<Edge> Fragments::ranked_pairs(const Problem& problem, bool by_savings) {
  constexpr int kMostAtANode = 4;
  const std::vector<int>& nodes = problem.place_nodes();
  std::vector<int> nexts(nodes.size());
  for (int task = problem.tasks(); task-- > 0;)
    nexts[task] = std::exchange(firsts_[nodes[task]], task);
  const std::size_t most = effort::first_pairs_for_each(problem.tasks());
  std::vector<Edge> pairs;
  for (int task = 0; task < problem.tasks(); ++task) {
    const auto add_pairs = [&](int other, Cost cost) {
      for (int count = 0; other != kNone && count < kMostAtANode; other = nexts[other], ++count) {
        const Cost saved = around_[nodes[task]].to_depot + around_[nodes[other]].from_depot;
        if (task < other) pairs.push_back({task, other, cost - (by_savings ? saved : 0)});
      }
    };
    add_pairs(nexts[task], 0);
    const std::span<const Neighbour> near = neighbours_[nodes[task]];
    for (const Neighbour& other : near.first(std::min(most, near.size()))) {
      add_pairs(firsts_[other.node], other.cost);
    }
  }
  for (const int node : nodes) firsts_[node] = kNone;
  std::ranges::sort(pairs, {},
                    [](const Edge& pair) { return std::tie(pair.cost, pair.a, pair.b); });
  return pairs;
}

/// Each time, takes the path with an end that is nearest along the neighbour lists.
std::vector<Path> Fragments::in_nearest_order(std::vector<Path> paths, std::span<const int> nodes,
                                              int from) {
  // Path p has the ends 2p and 2p + 1.
  std::vector<int> next_ends(2 * paths.size());
  for (int end = 0; end < std::ssize(next_ends); ++end) {
    const Path& path = paths[end / 2];
    next_ends[end] = std::exchange(firsts_[nodes[end % 2 == 0 ? path[0] : path.back()]], end);
  }
  int first_left = 0;
  const auto nearest_end = [&] {
    search_.start(from);
    for (int node = search_.settle(); node != kNone; node = search_.settle()) {
      int& end = firsts_[node];
      while (end != kNone && paths[end / 2].empty()) end = next_ends[end];
      if (end != kNone) return end;
    }
    while (paths[first_left].empty()) ++first_left;
    return 2 * first_left;
  };
  std::vector<Path> chain(paths.size());
  for (Path& path : chain) {
    const int end = nearest_end();
    path = std::exchange(paths[end / 2], {});
    if (end % 2 == 1) std::ranges::reverse(path);
    from = nodes[path.back()];
  }
  for (const int node : nodes) firsts_[node] = kNone;
  return chain;
}

bool needs_several_trips(const Problem& problem, Load capacity) {
  Hold hold(capacity);
  for (const Load load : problem.loads()) hold.add(load);
  return hold.room() < 0;
}

std::vector<Path> Fragments::chain(const Problem& problem, Load capacity, int from) {
  const bool several_trips = needs_several_trips(problem, capacity);
  std::vector<Path> paths =
      joined_paths(ranked_pairs(problem, several_trips),
                   several_trips ? problem.loads() : std::vector<Load>(problem.tasks()), capacity);
  // Trips from one depot cost the same in any order.
  if (several_trips && problem.depots().size() == 1) return paths;
  return in_nearest_order(std::move(paths), problem.place_nodes(), from);
}

}  // namespace gridtour::vrp
