#include "motion/traffic/joint_search.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <utility>

#include "base/random.hpp"
#include "problem/effort.hpp"

namespace gridtour::traffic {
namespace {

struct Standing {
  int cell = 0;
  int call = 0;                                       ///< The next.
  int busy = 0;                                       ///< The ticks for which it must stay.
  auto operator<=>(const Standing&) const = default;  // NOLINT(*-use-nullptr): a false alarm.
};

/// The tick, up to the last at which it matters, and each agent.
using Configuration = std::pair<int, std::vector<Standing>>;

class JointSearch {
 public:
  JointSearch(const TrafficFloor& floor, std::span<const Errand> errands, const Budget& budget)
      : floor_(floor),
        errands_(errands),
        budget_(budget),
        random_(budget.seed),
        here_(floor.size(), kNone),
        there_(floor.size(), kNone) {
    for (const Errand& errand : errands) {
      for (const Call& call : errand.calls)
        horizon_ = std::max({horizon_, call.earliest, call.held_until});
    }
  }

  JointOutcome run() {
    Configuration first;
    for (const Errand& errand : errands_) first.second.push_back({errand.calls.front().cell});
    std::vector<Node*> stack{&enter(std::move(first), nullptr)};
    const double most_work = effort::kMostJointWork * (budget_.deadline ? 10 : 1);
    for (double work = 0; !stack.empty(); work += agents()) {
      budget_.report();
      if (work > most_work || budget_.spent() ||
          static_cast<double>(nodes_.size()) * (agents() + 20) + 2 * work / agents() >
              effort::kMostJointStandings) {
        return {};
      }
      Node& node = *stack.back();
      if (node.unfinished == 0) return {paths_to(node)};
      if (node.next_constraint == node.constraints.size()) {
        stack.pop_back();
      } else if (try_next_constraint(node)) {
        Configuration next{std::min(horizon_, node.configuration->first + 1),
                           node.configuration->second};
        for (int agent = 0; agent < agents(); ++agent) {
          Standing& own = next.second[agent];
          own = {nexts_[agent], own.call, std::max(0, own.busy - 1)};
        }
        stack.push_back(&enter(std::move(next), &node));
      }
    }
    return {.is_exhausted = true};
  }

 private:
  /// The cell that the agent of this turn must go to, and the constraint on those before it.
  struct Constraint {
    int parent = kNone;
    int turns = 0;
    int cell = kNone;
  };
  struct Node {
    const Configuration* configuration = nullptr;
    const Node* parent = nullptr;
    std::vector<int> priorities{};
    std::vector<int> turns{};
    std::vector<Constraint> constraints{{}};
    std::size_t next_constraint = 0;
    int unfinished = 0;
  };

  [[nodiscard]] int agents() const { return static_cast<int>(errands_.size()); }
  /// kNone if it is content anywhere.
  [[nodiscard]] int goal_of(int agent, const Standing& own) const {
    const Errand& errand = errands_[agent];
    return own.call < std::ssize(errand.calls) ? errand.calls[own.call].cell : errand.end;
  }

  /// Agents begin the calls that they stand at.
  Node& enter(Configuration configuration, const Node* parent) {
    for (int agent = 0; agent < agents(); ++agent) {
      Standing& own = configuration.second[agent];
      for (const Call& call : std::span(errands_[agent].calls).subspan(own.call)) {
        if (own.busy > 0 || call.cell != own.cell || configuration.first < call.earliest) break;
        own = {own.cell, own.call + 1, call.ends(configuration.first) - configuration.first};
      }
    }
    const auto [entry, is_new] = nodes_.try_emplace(std::move(configuration));
    Node& node = entry->second;
    if (!is_new) return node;
    node = {&entry->first, parent};
    for (int agent = 0; agent < agents(); ++agent) {
      const Standing& own = entry->first.second[agent];
      const int goal = goal_of(agent, own);
      const bool is_done = own.busy == 0 && own.call == std::ssize(errands_[agent].calls) &&
                           (goal == kNone || goal == own.cell);
      const bool goes_on =
          parent != nullptr && parent->configuration->second[agent].call == own.call;
      node.priorities.push_back(is_done ? 0 : 1 + (goes_on ? parent->priorities[agent] : 0));
      if (!is_done) ++node.unfinished;
    }
    node.turns.resize(agents());
    std::iota(node.turns.begin(), node.turns.end(), 0);
    std::ranges::stable_sort(node.turns, {}, [&](int agent) { return -node.priorities[agent]; });
    return node;
  }

  /// Where an agent can be a tick later, the nearest to its goal first.
  std::vector<int> choices_of(int agent) {
    const Standing& own = (*now_)[agent];
    std::vector<int> cells{own.cell};
    if (own.busy > 0) return cells;
    for (const int next : floor_.exits(own.cell)) {
      if (next != kNone) cells.push_back(next);
    }
    random_.shuffle(cells);
    const int goal = goal_of(agent, own);
    std::ranges::stable_sort(cells, {}, [&](int cell) {
      return goal == kNone ? static_cast<int>(cell != own.cell) : floor_.distances_to(goal)[cell];
    });
    return cells;
  }

  /// Sets `nexts_`, if the agents can move under it.
  bool try_next_constraint(Node& node) {
    now_ = &node.configuration->second;
    const auto index = static_cast<int>(node.next_constraint++);
    if (const int turns = node.constraints[index].turns; turns < agents()) {
      for (const int cell : choices_of(node.turns[turns]))
        node.constraints.push_back({index, turns + 1, cell});
    }
    nexts_.assign(agents(), kNone);
    for (int agent = 0; agent < agents(); ++agent) {
      const Standing& own = (*now_)[agent];
      if (!floor_.is_dock(own.cell)) here_[own.cell] = agent;
      if (own.busy > 0) claim(agent, own.cell);
    }
    bool can_move = true;
    for (int at = index; at > 0 && can_move; at = node.constraints[at].parent) {
      const int agent = node.turns[node.constraints[at].turns - 1];
      can_move = nexts_[agent] != kNone || claim(agent, node.constraints[at].cell);
    }
    can_move = can_move && std::ranges::all_of(node.turns, [&](int agent) {
                 return nexts_[agent] != kNone || push(agent);
               });
    for (const Standing& own : *now_) here_[own.cell] = kNone;
    for (const int cell : std::exchange(claimed_, {})) there_[cell] = kNone;
    return can_move && !has_conflict();
  }

  /// A failed push leaves an agent where it is, whoever has been sent there.
  [[nodiscard]] bool has_conflict() const {
    std::vector<int> cells = nexts_;
    std::erase_if(cells, [&](int cell) { return floor_.is_dock(cell); });
    std::ranges::sort(cells);
    return std::ranges::adjacent_find(cells) != cells.end();
  }

  bool claim(int agent, int cell) {
    const int from = (*now_)[agent].cell;
    const auto comes_back = [&](int other) {
      return other != kNone && other != agent && nexts_[other] == from &&
             (*now_)[other].cell == cell;
    };
    if (there_[cell] != kNone || comes_back(here_[cell])) return false;
    for (int other = 0; cell != from && floor_.is_dock(cell) && other < agents(); ++other) {
      if (comes_back(other)) return false;
    }
    nexts_[agent] = cell;
    if (!floor_.is_dock(cell)) there_[cell] = agent;
    claimed_.push_back(cell);
    return true;
  }

  /// An agent that stands in the way inherits the priority, and moves first.
  bool push(int agent) {
    for (const int cell : choices_of(agent)) {
      if (!claim(agent, cell)) continue;
      const int other = here_[cell];
      if (other == kNone || nexts_[other] != kNone || push(other)) return true;
    }
    const int cell = nexts_[agent] = (*now_)[agent].cell;
    if (!floor_.is_dock(cell)) there_[cell] = agent;
    claimed_.push_back(cell);
    return false;
  }

  [[nodiscard]] std::vector<TimedPath> paths_to(const Node& last) const {
    std::deque<const Configuration*> history;
    for (const Node* node = &last; node != nullptr; node = node->parent)
      history.push_front(node->configuration);
    std::vector<TimedPath> paths(agents());
    for (int agent = 0; agent < agents(); ++agent) {
      TimedPath& path = paths[agent];
      int done = 0;
      for (int tick = 0; tick < std::ssize(history); ++tick) {
        const Standing& own = history[tick]->second[agent];
        const bool acts = std::ssize(path.steps) < own.call || own.cell != path.cells.back();
        if (acts) done = tick + own.busy;
        path.cells.push_back(own.cell);
        path.steps.resize(own.call, tick);
      }
      path.cells.resize(done + 1);
    }
    return paths;
  }

  const TrafficFloor& floor_;
  std::span<const Errand> errands_;
  const Budget& budget_;
  Random random_;
  int horizon_ = 0;
  std::map<Configuration, Node> nodes_;
  const std::vector<Standing>* now_ = nullptr;
  std::vector<int> nexts_;
  std::vector<int> here_;  // Who is on each cell, and who will be.
  std::vector<int> there_;
  std::vector<int> claimed_;
};

}  // namespace

JointOutcome search_jointly(const TrafficFloor& floor, std::span<const Errand> errands,
                            const Budget& budget) {
  return JointSearch(floor, errands, budget).run();
}

}  // namespace gridtour::traffic
