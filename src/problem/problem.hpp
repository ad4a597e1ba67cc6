// A job as order sees it: node numbers in place of positions, and only what can be served.
#pragma once

#include <gridtour/job.hpp>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "job/times.hpp"
#include "problem/condensation.hpp"
#include "problem/cost.hpp"
#include "problem/features.hpp"
#include "problem/rule.hpp"
#include "problem/ties.hpp"
#include "problem/travel_properties.hpp"

namespace gridtour {

struct CompiledAgent {
  int start = kNone;   ///< kNone: it begins at its first task. Never kNone if there is a depot.
  int end = kNone;     ///< kNone: it ends anywhere, unless it loops.
  bool loops = false;  ///< It has no start, and returns to its first task.
  Load capacity = kUnlimited;
  int region = 0;
  int number = 0;         ///< In the job.
  int terms = 0;          ///< Agents with the same have the same shift, range and most orders.
  double range = kNever;  ///< For laying hops between depots; a rule keeps it.
};

/// The price of leaving out a task that must be served.
inline constexpr Cost kRequired = kUnreachable;

/// Nodes of different regions have no way between them. Each task has a place in the region of an
/// agent that can carry its load (with a depot in that region, unless the load is 0). Tasks,
/// depots, starts and ends may share nodes.
struct ProblemDraft {
  std::vector<CompiledAgent> agents{};
  std::vector<int> depots{};
  Objective objective = Objective::total;
  std::vector<int> regions{};        ///< For each node.
  std::vector<int> targets{};        ///< For each task, its target's index in the job,
  std::vector<Load> loads{};         ///< and the load that it has for a depot.
  std::vector<int> place_starts{0};  ///< Where each task's places begin in `place_nodes`.
  std::vector<int> place_nodes{};
  /// Set only where there are dead ends, and then so is each node's component.
  std::shared_ptr<const Condensation> condensation{};
  std::vector<int> components{};
  /// Each of these is empty, or has an entry for each task. A delivery is a task of its own.
  Ties ties{};
  std::vector<double> prizes{};  ///< In units of cost: kNever if it is required, 0 for a delivery.
  std::vector<Span> windows{};   ///< In units of cost. They guide the search; a rule keeps them.

  [[nodiscard]] int tasks() const { return static_cast<int>(loads.size()); }
  void add_task(int target, std::span<const int> nodes, Load load) {
    targets.push_back(target);
    loads.push_back(load);
    place_nodes.insert(place_nodes.end(), nodes.begin(), nodes.end());
    place_starts.push_back(static_cast<int>(place_nodes.size()));
  }
};

/// A draft that can no longer change, and so knows its features.
class Problem {
 public:
  Problem(ProblemDraft draft, TravelProperties travel, Rules rules = {});

  /// The only way to a sub-problem. Its task k is `tasks[k]`, at `places[k]` alone if places are
  /// given. It keeps the nodes, the rules, and the depots in its agents' regions.
  [[nodiscard]] Problem restrict(std::span<const int> tasks, std::vector<CompiledAgent> agents,
                                 std::span<const int> places = {}) const;

  /// The same problem, for a travel that lets every way be walked in both directions.
  [[nodiscard]] Problem on_two_way(TravelProperties travel) const;

  /// The same tasks, all required, with no rule and no tie. Its objective is the total, unless
  /// this one's is the longest route.
  [[nodiscard]] Problem without_rules() const;

  [[nodiscard]] Features features() const { return features_; }
  [[nodiscard]] bool has(Feature feature) const { return features_.has(feature); }
  [[nodiscard]] bool is_plain() const { return features_.within(kPlainFeatures); }
  [[nodiscard]] const TravelProperties& travel() const { return shared_->travel; }
  [[nodiscard]] const Rules& rules() const { return shared_->rules; }
  /// `total` in place of `longest` and `agents`, if the job has one agent.
  [[nodiscard]] Objective objective() const { return draft_.objective; }
  [[nodiscard]] const std::vector<CompiledAgent>& agents() const { return draft_.agents; }
  [[nodiscard]] const std::vector<int>& depots() const { return draft_.depots; }
  [[nodiscard]] const std::vector<int>& regions() const { return shared_->regions; }
  /// These two are for problems with dead ends. The component of kNone is kNone.
  [[nodiscard]] const Condensation& condensation() const { return *shared_->condensation; }
  [[nodiscard]] int component(int node) const {
    return node == kNone ? kNone : shared_->components[node];
  }

  [[nodiscard]] int tasks() const { return draft_.tasks(); }
  [[nodiscard]] int target(int task) const { return draft_.targets[task]; }
  [[nodiscard]] const std::vector<Load>& loads() const { return draft_.loads; }
  [[nodiscard]] const Ties& ties() const { return draft_.ties; }
  /// A delivery is not: it counts with its pickup.
  [[nodiscard]] bool is_required(int task) const { return exact_prize(task) == kNever; }
  [[nodiscard]] double exact_prize(int task) const {
    if (draft_.prizes.empty()) return ties().is_delivery(task) ? 0 : kNever;
    return draft_.prizes[task];
  }
  /// For searches: rounded, so that sums do not overflow, and on a scale of its own under the
  /// objective `prize`.
  [[nodiscard]] Cost prize(int task) const {
    if (is_required(task)) return kRequired;
    return static_cast<Cost>(
        std::min(exact_prize(task) * shared_->prize_scale, shared_->most_prize));
  }
  [[nodiscard]] const std::vector<Span>& windows() const { return draft_.windows; }
  [[nodiscard]] Event event(int task, Cost leg = 0) const {
    return {ties().is_delivery(task) ? Event::Kind::delivery : Event::Kind::task, target(task),
            leg};
  }
  /// The nodes at which a task can be served: one or more.
  [[nodiscard]] std::span<const int> places(int task) const {
    const int* nodes = draft_.place_nodes.data();
    return {nodes + draft_.place_starts[task], nodes + draft_.place_starts[task + 1]};
  }
  [[nodiscard]] const std::vector<int>& place_starts() const { return draft_.place_starts; }
  [[nodiscard]] const std::vector<int>& place_nodes() const { return draft_.place_nodes; }

 private:
  /// What a problem has in common with its sub-problems.
  struct Shared {
    std::vector<int> regions;
    TravelProperties travel;
    Rules rules;
    std::shared_ptr<const Condensation> condensation{};
    std::vector<int> components{};
    double prize_scale = 1;
    double most_prize = 0;
  };

  Problem(std::shared_ptr<const Shared> shared, ProblemDraft draft);
  [[nodiscard]] Features find_features() const;

  std::shared_ptr<const Shared> shared_;
  ProblemDraft draft_;  // Without what is shared.
  Features features_;
};

}  // namespace gridtour
