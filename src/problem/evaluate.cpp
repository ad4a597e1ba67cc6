#include "problem/evaluate.hpp"

#include <algorithm>

#include "problem/hold.hpp"
#include "problem/rule_labels.hpp"

namespace gridtour {
namespace {

class Evaluator {
 public:
  Evaluator(const Problem& problem, const Measure& measure)
      : problem_(problem),
        measure_(measure),
        labels_(problem.rules()),
        is_served_(problem.tasks()),
        turns_(problem.ties().empty() ? 0 : problem.tasks()),
        is_depot_(problem.depots().empty() ? 0 : problem.regions().size()) {
    for (const int depot : problem.depots()) is_depot_[depot] = true;
  }

  Evaluation evaluate(std::span<const Itinerary> itineraries) {
    if (itineraries.size() != problem_.agents().size()) return {.fault = "an agent has no route"};
    Score score{0, 0, 0, 0};
    for (int k = 0; k < std::ssize(itineraries); ++k) {
      const CompiledAgent& agent = problem_.agents()[k];
      const bool serves = note_visits(k, itineraries[k]);
      const Cost length = walk(agent, itineraries[k]);
      const Cost finish = problem_.rules().empty() ? length : apply_rules(agent, itineraries[k]);
      score.total = std::min(kUnreachable, score.total + length);
      score.objective = std::max(score.objective, is_for(Objective::finish) ? finish : length);
      if (serves && is_for(Objective::agents)) ++score.agents;
    }
    Cost prizes = 0;
    for (int task = 0; task < problem_.tasks(); ++task) {
      if (is_served_[task]) {
        if (!turns_.empty()) require_ties(task);
      } else if (problem_.is_required(task)) {
        ++score.unserved;
      } else {
        prizes += problem_.prize(task);
      }
    }
    if (is_for(Objective::prize)) score.objective = prizes;
    if (is_for(Objective::total) || is_for(Objective::agents)) {
      score.objective = score.total += prizes;
    }
    return {score, fault_};
  }

 private:
  /// When a task is served.
  struct Turn {
    int agent = kNone;
    int trip = 0;
    int visit = 0;
  };

  [[nodiscard]] bool is_for(Objective objective) const { return problem_.objective() == objective; }

  void require(bool holds, std::string_view fault) {
    if (!holds) fault_ = fault;
  }

  /// Returns whether the agent serves anything.
  bool note_visits(int number, const Itinerary& itinerary) {
    const CompiledAgent& agent = problem_.agents()[number];
    Hold hold(agent.capacity);
    Turn turn{number};
    for (const auto& [task, node] : itinerary) {
      require(problem_.regions()[node] == agent.region, "an agent leaves its region");
      if (task == kNone) {
        require(!is_depot_.empty() && is_depot_[node], "an agent unloads away from the depots");
        hold.unload();
        ++turn.trip;
        continue;
      }
      require(std::ranges::count(problem_.places(task), node) > 0, "a task is at the wrong place");
      require(!is_served_[task], "a task is served twice");
      is_served_[task] = true;
      ++turn.visit;
      if (!turns_.empty()) turns_[task] = turn;
      require(hold.fits(problem_.loads()[task]), "a trip is overloaded");
      hold.add(problem_.loads()[task]);
    }
    require(hold.is_empty(), "a load never reaches a depot");
    return turn.visit > 0;
  }

  void require_ties(int task) {
    const Ties& ties = problem_.ties();
    const auto precedes = [&](int first, int second) {
      return turns_[first].agent == turns_[second].agent &&
             turns_[first].visit < turns_[second].visit;
    };
    for (const int other : ties.predecessors(task)) {
      require(precedes(other, task), "a task is served too soon");
    }
    if (const int other = ties.partner(task); other != kNone) {
      require(ties.is_delivery(task) ? precedes(other, task) : precedes(task, other),
              "a pair is split");
    }
    // All are compared with the first, and the first with all.
    const std::span<const int> mates = ties.order_mates(task);
    for (const int other : mates.empty() || mates.front() == task ? mates : mates.first(1)) {
      require(turns_[other].agent == turns_[task].agent && turns_[other].trip == turns_[task].trip,
              "an order is split");
    }
  }

  Cost walk(const CompiledAgent& agent, const Itinerary& itinerary) {
    const bool has_rules = !problem_.rules().empty();
    Cost length = 0;
    legs_.assign(agent.start == kNone ? 1 : 0, 0);
    for_each_leg(agent, itinerary, [&](int from, int to) {
      const Cost leg = measure_(from, to);
      length = std::min(kUnreachable, length + leg);
      if (has_rules) legs_.push_back(leg);
    });
    return length;
  }

  /// Returns when the agent is done.
  Cost apply_rules(const CompiledAgent& agent, const Itinerary& itinerary) {
    legs_.resize(itinerary.size() + 1);
    RuleLabels::Label label = labels_.begin(agent.number);
    for (std::size_t k = 0; k < itinerary.size(); ++k) {
      const int task = itinerary[k].task;
      labels_.extend(agent.number, label.data(),
                     task == kNone ? Event{Event::Kind::reach_depot, kNone, legs_[k]}
                                   : problem_.event(task, legs_[k]));
    }
    const Judgement verdict =
        labels_.extend(agent.number, label.data(), {Event::Kind::end, kNone, legs_.back()});
    require(verdict.excess == 0, kBrokenRule);
    return to_cost(verdict.finish);
  }

  const Problem& problem_;
  const Measure& measure_;
  RuleLabels labels_;
  std::vector<bool> is_served_;
  std::vector<Turn> turns_;
  std::vector<bool> is_depot_;
  std::vector<Cost> legs_;  // To each visit of a route, and to its end.
  std::string_view fault_;
};

}  // namespace

Evaluation evaluate(const Problem& problem, std::span<const Itinerary> itineraries,
                    const Measure& measure) {
  return Evaluator(problem, measure).evaluate(itineraries);
}

}  // namespace gridtour
