#include "problem/evaluate.hpp"

#include <algorithm>

#include "problem/hold.hpp"

namespace gridtour {
namespace {

class Evaluator {
 public:
  Evaluator(const Problem& problem, const Measure& measure)
      : problem_(problem),
        measure_(measure),
        is_served_(problem.tasks()),
        is_depot_(problem.depots().empty() ? 0 : problem.regions().size()) {
    for (const int depot : problem.depots()) is_depot_[depot] = true;
  }

  Evaluation evaluate(std::span<const Itinerary> itineraries) {
    if (itineraries.size() != problem_.agents().size()) return {.fault = "an agent has no route"};
    Score score{0, 0, 0};
    for (std::size_t k = 0; k < itineraries.size(); ++k) {
      const CompiledAgent& agent = problem_.agents()[k];
      note_visits(agent, itineraries[k]);
      const Cost length = walk(agent, itineraries[k]);
      score.total = std::min(kUnreachable, score.total + length);
      score.objective = std::max(score.objective, length);
    }
    for (int task = 0; task < problem_.tasks(); ++task) {
      if (is_served_[task]) continue;
      if (problem_.prize(task) == kRequired) {
        ++score.unserved;
      } else {
        score.total += problem_.prize(task);
      }
    }
    if (problem_.objective() == Objective::total) score.objective = score.total;
    return {score, fault_};
  }

 private:
  void require(bool holds, std::string_view fault) {
    if (!holds) fault_ = fault;
  }

  void note_visits(const CompiledAgent& agent, const Itinerary& itinerary) {
    Hold hold(agent.capacity);
    for (const auto& [task, node] : itinerary) {
      require(problem_.regions()[node] == agent.region, "an agent leaves its region");
      if (task == kNone) {
        require(!is_depot_.empty() && is_depot_[node], "an agent unloads away from the depots");
        hold.unload();
        continue;
      }
      require(std::ranges::count(problem_.places(task), node) > 0, "a task is at the wrong place");
      require(!is_served_[task], "a task is served twice");
      is_served_[task] = true;
      require(hold.fits(problem_.loads()[task]), "a trip is overloaded");
      hold.add(problem_.loads()[task]);
    }
    require(hold.is_empty(), "a load never reaches a depot");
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
    if (has_rules) apply_rules(agent, itinerary);
    return length;
  }

  void apply_rules(const CompiledAgent& agent, const Itinerary& itinerary) {
    using Kind = Event::Kind;
    legs_.resize(itinerary.size() + 1);
    std::vector<Event> events{{Kind::start}};
    for (std::size_t k = 0; k < itinerary.size(); ++k) {
      if (itinerary[k].task == kNone) {
        events.insert(events.end(), {{Kind::reach_depot, kNone, legs_[k]}, {Kind::leave_depot}});
      } else {
        events.push_back({Kind::task, problem_.target(itinerary[k].task), legs_[k]});
      }
    }
    events.push_back({Kind::end, kNone, legs_.back()});
    for (const auto& rule : problem_.rules()) {
      for (auto first = events.begin(); first != events.end();) {
        const auto last =
            rule->scope() == Rule::Scope::route
                ? events.end()
                : std::ranges::find(first + 1, events.end(), Kind::leave_depot, &Event::kind);
        require(rule->allows(agent.number, {first, last}), "a rule is broken");
        first = last;
      }
    }
  }

  const Problem& problem_;
  const Measure& measure_;
  std::vector<bool> is_served_;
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
