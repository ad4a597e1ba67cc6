// Random routing problems of every variant, and slow, obvious answers to them.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour::trips_fixture {

inline constexpr int kMostNodesInRegion = 120;

struct Case {
  Problem problem;
  CostMatrix matrix{0};
};

/// The objective's value, then the total.
using Value = std::pair<Cost, Cost>;

inline CostMatrix random_matrix(Random& random, const std::vector<int>& regions, bool metric) {
  const int side = random.pick(std::vector{4, 30, 1000});
  const Cost unit = random.pick(std::vector<Cost>{1, 256, Cost{1} << 32});
  std::vector<std::pair<int, int>> points(regions.size());
  for (auto& point : points) point = {random.below(side), random.below(side)};
  return CostMatrix::filled(static_cast<int>(regions.size()), [&](int a, int b) {
    if (regions[a] != regions[b]) return kUnreachable;
    if (!metric) return unit * random.below(side);
    return unit * (std::abs(points[a].first - points[b].first) +
                   std::abs(points[a].second - points[b].second));
  });
}

inline ProblemDraft random_draft(Random& random, int tasks) {
  ProblemDraft problem;
  const int agents = 1 + random.below(3);
  const int regions = random.below(5) == 0 ? 2 : 1;
  const int nodes_in_region = 2 + random.below(std::min(2 * tasks + 2, kMostNodesInRegion));
  for (int node = 0; node < regions * nodes_in_region; ++node) {
    problem.regions.push_back(node % regions);
  }
  const auto node_in = [&](int region) { return region + regions * random.below(nodes_in_region); };
  problem.objective = random.below(2) == 0 ? Objective::total : Objective::longest;
  std::set<int> depots;
  for (int k = random.below(4); k > 0; --k) depots.insert(node_in(random.below(regions)));
  problem.depots.assign(depots.begin(), depots.end());

  const int shared_start = random.below(2) == 0 ? node_in(0) : kNone;
  for (int k = 0; k < agents; ++k) {
    CompiledAgent agent{.region = shared_start == kNone ? random.below(regions) : 0};
    if (!depots.empty() || random.below(3) > 0) {
      agent.start = shared_start == kNone ? node_in(agent.region) : shared_start;
    }
    agent.end = random.pick(std::vector{kNone, agent.start, node_in(agent.region)});
    agent.loops = agent.start == kNone && agent.end == kNone && random.below(2) == 0;
    if (!depots.empty() && random.below(5) > 0) agent.capacity = 3 + random.below(8);
    problem.agents.push_back(agent);
  }

  const int most_places = 1 + 2 * random.below(2);
  for (int task = 0; task < tasks; ++task) {
    const CompiledAgent server = random.pick(problem.agents);
    std::set<int> places{node_in(server.region)};
    for (int k = random.below(most_places); k > 0; --k)
      places.insert(node_in(random.below(regions)));
    const bool carried = std::ranges::any_of(
        depots, [&](int depot) { return problem.regions[depot] == server.region; });
    problem.add_task(task, std::vector(places.begin(), places.end()),
                     carried ? std::min<Load>(random.below(6), server.capacity) : 0);
  }
  return problem;
}

inline Case random_case(Random& random, int tasks, bool metric) {
  const ProblemDraft draft = random_draft(random, tasks);
  return {Problem(draft, kTwoWay), random_matrix(random, draft.regions, metric)};
}

/// Each node has a height, and climbing costs extra, as does going to a node with a lower number.
inline Case one_way_case(Random& random, int tasks) {
  const ProblemDraft draft = random_draft(random, tasks);
  CostMatrix matrix = random_matrix(random, draft.regions, true);
  const Cost toll = 1 + matrix(0, matrix.size() - (draft.regions[1] == 0 ? 1 : 2));
  std::vector<Cost> heights(matrix.size());
  for (Cost& height : heights) height = toll * random.below(3);
  for (int from = 0; from < matrix.size(); ++from) {
    for (int to = 0; to < matrix.size(); ++to) {
      if (matrix(from, to) == kUnreachable) continue;
      const Cost climb = std::max<Cost>(0, heights[to] - heights[from]);
      matrix.set(from, to, matrix(from, to) + climb + (to < from ? toll : 0));
    }
  }
  return {Problem(draft, {.symmetric = false}), matrix};
}

/// One agent at node 0, and a task at each other node. Node 0 is a depot if there are loads.
inline ProblemDraft line_draft(std::span<const Load> loads) {
  ProblemDraft draft{.agents = {{.start = 0, .end = 0}}};
  draft.regions.assign(loads.size() + 1, 0);
  if (loads.front() > 0) draft.depots = {0};
  for (int node = 1; node <= std::ssize(loads); ++node) {
    draft.add_task(node - 1, {&node, 1}, loads[node - 1]);
  }
  return draft;
}

inline Case on_a_line(const ProblemDraft& draft, Cost step, Rules rules = {}) {
  const auto apart = [&](int a, int b) { return step * (a - b); };
  return {Problem(draft, kTwoWay, std::move(rules)),
          CostMatrix::filled(static_cast<int>(draft.regions.size()), apart)};
}

inline NeighbourLists nearest_neighbours(const CostMatrix& matrix, std::size_t count = 20) {
  std::vector<Edge> edges;
  for (int a = 0; a < matrix.size(); ++a) {
    std::vector<Edge> own;
    for (int b = 0; b < matrix.size(); ++b) {
      if (a != b && matrix(a, b) < kUnreachable) own.push_back({a, b, matrix(a, b)});
    }
    // The first edge goes to the region's lowest node, and keeps the lists connected.
    if (!own.empty()) edges.push_back(own.front());
    std::ranges::stable_sort(own, {}, &Edge::cost);
    own.resize(std::min(count, own.size()));
    edges.insert(edges.end(), own.begin(), own.end());
  }
  return {matrix.size(), edges};
}

/// Prices a plan from scratch, and fails the test if it breaks a rule.
inline Value audit(const Case& given, const Itineraries& plan) {
  const Problem& problem = given.problem;
  EXPECT_EQ(plan.size(), problem.agents().size());
  std::vector<int> served(problem.tasks());
  Cost total = 0;
  Cost longest = 0;
  for (std::size_t k = 0; k < plan.size(); ++k) {
    const CompiledAgent& agent = problem.agents()[k];
    Load load = 0;
    for (const Visit& visit : plan[k]) {
      const bool unloads = visit.task == kNone;
      const std::span<const int> allowed = unloads ? problem.depots() : problem.places(visit.task);
      EXPECT_GT(std::ranges::count(allowed, visit.node), 0);
      EXPECT_EQ(problem.regions()[visit.node], agent.region);
      load = unloads ? 0 : load + problem.loads()[visit.task];
      EXPECT_LE(load, agent.capacity);
      if (!unloads) ++served[visit.task];
    }
    EXPECT_EQ(load, 0);
    Cost length = 0;
    for_each_leg(agent, plan[k], [&](int a, int b) { length += given.matrix(a, b); });
    total += length;
    longest = std::max(longest, length);
  }
  EXPECT_EQ(served, std::vector(problem.tasks(), 1));
  return {problem.objective() == Objective::total ? total : longest, total};
}

/// Dijkstra's search over (served tasks, node, load, first node).
inline std::map<int, Cost> cost_of_each_subset(const Case& given, const CompiledAgent& agent) {
  const Problem& problem = given.problem;
  using State = std::tuple<int, int, Load, int>;
  std::set<std::pair<Cost, State>> queue{{0, {0, agent.start, 0, kNone}}};
  std::set<State> seen;
  std::map<int, Cost> best;
  const auto leg = [&](int a, int b) { return a == kNone || b == kNone ? 0 : given.matrix(a, b); };
  while (!queue.empty()) {
    const auto [cost, state] = queue.extract(queue.begin()).value();
    if (!seen.insert(state).second) continue;
    const auto [served, here, load, first] = state;
    if (load == 0) {
      Cost& entry = best.try_emplace(served, kUnreachable).first->second;
      entry = std::min(entry, cost + leg(here, agent.loops ? first : agent.end));
    }
    for (const int depot : problem.depots()) {
      if (problem.regions()[depot] != agent.region) continue;
      queue.insert({cost + leg(here, depot), {served, depot, 0, first}});
    }
    for (int task = 0; task < problem.tasks(); ++task) {
      const Load heavier = load + problem.loads()[task];
      if ((served >> task & 1) != 0 || heavier > agent.capacity) continue;
      for (const int node : problem.places(task)) {
        if (problem.regions()[node] != agent.region) continue;
        const int anchor = agent.loops && first == kNone ? node : first;
        queue.insert({cost + leg(here, node), {served | 1 << task, node, heavier, anchor}});
      }
    }
  }
  return best;
}

/// Tries every way to share out the tasks.
inline Value exhaustive_optimum(const Case& given) {
  const Problem& problem = given.problem;
  std::vector<std::tuple<int, Cost, Cost>> teams{{0, 0, 0}};
  for (const CompiledAgent& agent : problem.agents()) {
    std::vector<std::tuple<int, Cost, Cost>> larger;
    for (const auto& [share, cost] : cost_of_each_subset(given, agent)) {
      for (const auto& [served, longest, total] : teams) {
        if ((served & share) != 0) continue;
        larger.emplace_back(served | share, std::max(longest, cost), total + cost);
      }
    }
    teams = std::move(larger);
  }
  Value best{kUnreachable, kUnreachable};
  for (const auto& [served, longest, total] : teams) {
    if (served + 1 != 1 << problem.tasks()) continue;
    best = std::min(best, {problem.objective() == Objective::total ? total : longest, total});
  }
  return best;
}

}  // namespace gridtour::trips_fixture
