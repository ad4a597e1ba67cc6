#include "order/dead_ends/chains.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace gridtour {

// A task with places in several of the chain's components is listed for each.
std::vector<int> heaviest_chain(const Problem& problem, const CompiledAgent& agent) {
  const Condensation& condensation = problem.condensation();
  std::map<int, std::vector<int>> tasks_in;
  for (int task = 0; task < problem.tasks(); ++task) {
    for (const int node : problem.places(task)) {
      if (problem.regions()[node] != agent.region) continue;
      std::vector<int>& tasks = tasks_in[problem.component(node)];
      if (tasks.empty() || tasks.back() != task) tasks.push_back(task);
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
  std::vector<int> chain;
  for (auto at = static_cast<int>(std::ranges::max_element(weights) - weights.begin()); at != kNone;
       at = nexts[at]) {
    const auto held = tasks_in.find(at);
    if (held == tasks_in.end() || !arrives[at] || !finishes[at]) continue;
    chain.insert(chain.end(), held->second.begin(), held->second.end());
  }
  return chain;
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
