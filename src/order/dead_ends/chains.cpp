#include "order/dead_ends/chains.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace gridtour {

// A task with places in several of the chain's components is listed for each.
Itinerary heaviest_chain(const Problem& problem, const CompiledAgent& agent) {
  const Condensation& condensation = problem.condensation();
  std::map<int, Itinerary> tasks_in;
  for (int task = 0; task < problem.tasks(); ++task) {
    for (const int node : problem.places(task)) {
      if (problem.regions()[node] != agent.region) continue;
      Itinerary& tasks = tasks_in[problem.component(node)];
      if (tasks.empty() || tasks.back().task != task) tasks.push_back({task, node});
    }
  }
  const std::vector<bool> arrives = condensation.after(problem.component(agent.start));
  const std::vector<bool> finishes = condensation.before(problem.component(agent.end));
  std::vector<std::size_t> weights(condensation.size());  // Of the heaviest chain from each.
  for (const auto& [component, tasks] : tasks_in) {
    if (arrives[component] && finishes[component]) weights[component] = tasks.size();
  }
  std::vector<int> nexts(condensation.size(), kNone);
  for (int component = condensation.size(); component-- > 0 && !agent.loops;) {
    const std::span<const int> successors = condensation.successors(component);
    if (successors.empty()) continue;
    nexts[component] = std::ranges::max(successors, {}, [&](int next) { return weights[next]; });
    weights[component] += weights[nexts[component]];
  }
  Itinerary chain;
  for (auto at = static_cast<int>(std::ranges::max_element(weights) - weights.begin()); at != kNone;
       at = nexts[at]) {
    const auto held = tasks_in.find(at);
    if (held == tasks_in.end() || !arrives[at] || !finishes[at]) continue;
    chain.insert(chain.end(), held->second.begin(), held->second.end());
  }
  return chain;
}

Itineraries stake_out_chains(const Problem& problem, std::span<const Neighbour> depots,
                             const Measure& measure) {
  Itineraries plan(problem.agents().size());
  std::vector<int> agents(plan.size());
  std::iota(agents.begin(), agents.end(), 0);
  std::ranges::stable_sort(agents, {}, [&](int agent) { return problem.agents()[agent].capacity; });
  const auto leads = [&](int from, int to) {
    return from == kNone || to == kNone || measure(from, to) < kUnreachable;
  };
  std::vector<bool> is_claimed(problem.tasks());
  for (const int number : agents) {
    const CompiledAgent& agent = problem.agents()[number];
    std::vector<int> rest;
    for (int task = 0; task < problem.tasks(); ++task) {
      if (!is_claimed[task] && problem.loads()[task] <= agent.capacity) rest.push_back(task);
    }
    if (rest.empty()) continue;
    Itinerary& visits = plan[number];
    int staked = kNone;
    for (const auto& [index, node] : heaviest_chain(problem.restrict(rest, {agent}), agent)) {
      const int task = rest[index];
      if (is_claimed[task]) continue;
      is_claimed[task] = true;
      const int last = problem.loads()[task] > 0 ? depots[node].node : node;
      if (problem.component(node) == staked || last == kNone || !leads(last, agent.end) ||
          !leads(visits.empty() ? agent.start : visits.back().node, node)) {
        continue;
      }
      staked = problem.component(node);
      visits.push_back({task, node});
      if (problem.loads()[task] > 0) visits.push_back({kNone, last});
    }
  }
  return plan;
}

int most_served(const Problem& problem) {
  std::map<std::tuple<int, int, bool, int>, std::ptrdiff_t> known;
  std::ptrdiff_t most = 0;
  for (const CompiledAgent& agent : problem.agents()) {
    const auto [entry, is_new] = known.try_emplace(
        {problem.component(agent.start), problem.component(agent.end), agent.loops, agent.region});
    if (is_new) entry->second = std::ssize(heaviest_chain(problem, agent));
    most += entry->second;
    if (most >= problem.tasks()) return problem.tasks();
  }
  return static_cast<int>(most);
}

}  // namespace gridtour
