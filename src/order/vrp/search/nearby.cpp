#include "order/vrp/search/nearby.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

namespace gridtour::vrp {
namespace {

/// Tasks that share a node would otherwise crowd all others out of a list.
constexpr int kMostAtOwnNode = 8;
constexpr int kMostAtOtherNode = 3;

struct Source {
  int node = 0;
  int label = 0;
};

/// For each node, the label of the nearest source.
std::vector<int> nearest_labels(const NeighbourLists& neighbours, std::span<const int> regions,
                                std::span<const Source> sources) {
  std::vector<int> labels(regions.size(), kNone);
  if (sources.empty()) return labels;
  const Source only = sources.front();
  if (std::ranges::all_of(sources, [&](Source source) { return source.node == only.node; })) {
    for (std::size_t node = 0; node < regions.size(); ++node) {
      if (regions[node] == regions[only.node]) labels[node] = only.label;
    }
    return labels;
  }
  std::vector<Cost> costs(regions.size(), kUnreachable);
  using Entry = std::pair<Cost, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto offer = [&](int node, Cost cost, int label) {
    if (cost >= costs[node]) return;
    costs[node] = cost;
    labels[node] = label;
    queue.emplace(cost, node);
  };
  for (const Source source : sources) offer(source.node, 0, source.label);
  while (!queue.empty()) {
    const auto [cost, node] = queue.top();
    queue.pop();
    if (cost > costs[node]) continue;
    for (const Neighbour& next : neighbours[node]) offer(next.node, cost + next.cost, labels[node]);
  }
  return labels;
}

/// The tasks that have a place at each node.
class TasksAtNodes {
 public:
  TasksAtNodes(const Problem& problem, int nodes)
      : starts_(nodes + 1), tasks_(problem.place_nodes().size()) {
    for (const int node : problem.place_nodes()) ++starts_[node];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (int task = problem.tasks() - 1; task >= 0; --task) {
      for (const int node : problem.places(task)) tasks_[--starts_[node]] = task;
    }
  }

  std::span<const int> operator[](int node) const {
    return {tasks_.data() + starts_[node], tasks_.data() + starts_[node + 1]};
  }

 private:
  std::vector<int> starts_;
  std::vector<int> tasks_;
};

}  // namespace

std::vector<Surroundings> survey(const Problem& problem, const NeighbourLists& neighbours,
                                 std::span<const Neighbour> nearest_depots,
                                 const Measure& measure) {
  std::vector<Source> depots;
  for (const int node : problem.depots()) depots.push_back({node, node});
  std::vector<Source> homes;
  for (int k = 0; k < std::ssize(problem.agents()); ++k) {
    for (const int node : {problem.agents()[k].start, problem.agents()[k].end}) {
      if (node != kNone) homes.push_back({node, k});
    }
  }
  const std::vector<int> depot_of = nearest_labels(neighbours, problem.regions(), depots);
  const std::vector<int> agent_of = nearest_labels(neighbours, problem.regions(), homes);
  std::vector<Surroundings> result(problem.regions().size());
  for (int node = 0; node < std::ssize(result); ++node) {
    const int depot = nearest_depots.empty() ? depot_of[node] : nearest_depots[node].node;
    const Cost to_depot = depot == kNone ? kUnreachable : measure(node, depot);
    const bool differs = depot != kNone && !problem.travel().symmetric;
    result[node] = {problem.regions()[node], depot, agent_of[node], to_depot,
                    differs ? measure(depot, node) : to_depot};
  }
  return result;
}

NearTasks::NearTasks(const Problem& problem, const NeighbourLists& neighbours, int most) {
  const TasksAtNodes tasks_at(problem, neighbours.size());
  entries_.reserve(problem.place_nodes().size() * most);
  const std::vector<Span>& windows = problem.windows();
  for (int task = 0; task < problem.tasks(); ++task) {
    // Of a crowd, each task lists those that follow it in number, so that all are listed by some.
    const auto list = [&](int node, Cost cost, std::ptrdiff_t count) {
      const std::span<const int> crowd = tasks_at[node];
      std::size_t next = 0;
      if (std::ssize(crowd) > count) next = std::ranges::upper_bound(crowd, task) - crowd.begin();
      for (count = std::min(count, std::ssize(crowd)); count > 0; --count, ++next) {
        if (next == crowd.size()) next = 0;
        if (crowd[next] != task) entries_.push_back({crowd[next], node, cost});
      }
    };
    for (const int node : problem.places(task)) {
      list(node, 0, kMostAtOwnNode);
      for (const Neighbour& neighbour : neighbours[node]) {
        if (entries_.size() >= starts_.back() + most && windows.empty()) break;
        list(neighbour.node, neighbour.cost, kMostAtOtherNode);
      }
      if (!windows.empty()) keep_nearest_in_time(windows, task, most);
      starts_.push_back(entries_.size());
    }
  }
}

/// The proximity of Vidal, Crainic, Gendreau and Prins (2013), in the better direction.
void NearTasks::keep_nearest_in_time(std::span<const Span> windows, int task, int most) {
  constexpr double kWeightOfWaiting = 0.2;
  const auto friction = [&](Span first, double leg, Span second) {
    return kWeightOfWaiting * std::max(0.0, second.from - first.to - leg) +
           std::max(0.0, first.from + leg - second.to);
  };
  std::vector<std::pair<double, std::size_t>> ranked;
  const std::vector<NearTask> listed(entries_.begin() + static_cast<std::ptrdiff_t>(starts_.back()),
                                     entries_.end());
  for (const NearTask& other : listed) {
    const auto leg = static_cast<double>(other.cost);
    ranked.emplace_back(leg + std::min(friction(windows[task], leg, windows[other.task]),
                                       friction(windows[other.task], leg, windows[task])),
                        ranked.size());
  }
  const auto end = ranked.begin() + std::min<std::ptrdiff_t>(most, std::ssize(ranked));
  std::nth_element(ranked.begin(), end, ranked.end());
  std::ranges::sort(ranked.begin(), end, {}, [](const auto& entry) { return entry.second; });
  entries_.resize(starts_.back());
  for (auto entry = ranked.begin(); entry != end; ++entry)
    entries_.push_back(listed[entry->second]);
}

}  // namespace gridtour::vrp
