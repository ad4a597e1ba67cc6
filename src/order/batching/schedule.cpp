#include "order/batching/schedule.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

#include "problem/hold.hpp"
#include "problem/rule_labels.hpp"

namespace gridtour::batching {
namespace {

/// An agent after its trips so far.
struct Picker {
  int node = 0;
  RuleLabels::Label label{};
  Cost walked = 0;
  double finish = 0;
};

/// By what an agent is chosen for a trip.
enum class Aim : std::uint8_t { turns, even, soonest, fewest, shortest };

Aim aim_of(const Problem& problem) {
  if (problem.objective() == Objective::agents) return Aim::fewest;
  if (problem.objective() == Objective::longest) return Aim::even;
  return problem.has(Feature::times) ? Aim::soonest : Aim::shortest;
}

class Scheduler {
 public:
  Scheduler(const Problem& problem, std::span<const Neighbour> depots, const CostMatrix& matrix)
      : problem_(problem), depots_(depots), matrix_(matrix), labels_(problem.rules()) {}

  Itineraries schedule(std::span<const Itinerary> trips, std::span<const int> turns, Aim aim) {
    Itineraries plan(problem_.agents().size());
    std::vector<Picker> pickers;
    for (const CompiledAgent& agent : problem_.agents()) {
      pickers.push_back({agent.start, labels_.begin(agent.number)});
    }
    for (const int turn : turns) {
      const Itinerary& trip = trips[turn];
      std::optional<std::tuple<double, Cost, std::size_t>> best;
      Picker chosen;
      for (std::size_t agent = 0; agent < plan.size(); ++agent) {
        std::optional<Picker> next = after(problem_.agents()[agent], pickers[agent], trip);
        if (!next) continue;
        const Cost added = next->walked - pickers[agent].walked;
        std::tuple rank(static_cast<double>(next->walked), added, agent);
        auto& first = std::get<0>(rank);
        if (aim == Aim::turns) first = static_cast<double>(pickers[agent].walked);
        if (aim == Aim::soonest) first = next->finish;
        if (aim == Aim::fewest) first = plan[agent].empty() ? 1 : 0;
        if (aim == Aim::shortest) rank = {static_cast<double>(added), next->walked, agent};
        if (best && rank >= *best) continue;
        best = rank;
        chosen = std::move(*next);
      }
      if (!best) continue;
      Itinerary& visits = plan[std::get<2>(*best)];
      visits.insert(visits.end(), trip.begin(), trip.end());
      visits.push_back({kNone, chosen.node});
      pickers[std::get<2>(*best)] = std::move(chosen);
    }
    return plan;
  }

 private:
  [[nodiscard]] std::optional<Picker> after(const CompiledAgent& agent, Picker picker,
                                            const Itinerary& trip) const {
    const auto walk_to = [&](int node) {
      const Cost leg = matrix_(std::exchange(picker.node, node), node);
      picker.walked += leg;
      return leg;
    };
    Hold hold(agent.capacity);
    for (const auto& [task, node] : trip) {
      hold.add(problem_.loads()[task]);
      labels_.extend(agent.number, picker.label.data(), problem_.event(task, walk_to(node)));
    }
    labels_.extend(agent.number, picker.label.data(),
                   {Event::Kind::reach_depot, kNone, walk_to(depots_[picker.node].node)});
    RuleLabels::Label ended = picker.label;
    const Cost last = agent.end == kNone ? 0 : matrix_(picker.node, agent.end);
    const Judgement judgement =
        labels_.extend(agent.number, ended.data(), {Event::Kind::end, kNone, last});
    picker.finish = judgement.finish;
    return hold.room() >= 0 && judgement.excess == 0 ? std::optional(std::move(picker))
                                                     : std::nullopt;
  }

  const Problem& problem_;
  std::span<const Neighbour> depots_;
  const CostMatrix& matrix_;
  RuleLabels labels_;
};

}  // namespace

Itineraries schedule_trips(const Problem& problem, std::span<const Itinerary> trips,
                           std::span<const Neighbour> depots, const CostMatrix& matrix,
                           bool in_turn) {
  std::vector<std::tuple<double, double, Cost>> urgencies;
  for (const Itinerary& trip : trips) {
    auto& [due, release, shortness] = urgencies.emplace_back(kNever, 0, 0);
    int here = depots[trip.back().node].node;
    for (const auto& [task, node] : trip) {
      shortness -= matrix(std::exchange(here, node), node);
      if (problem.windows().empty()) continue;
      due = std::min(due, problem.windows()[task].to);
      release = std::max(release, problem.windows()[task].from);
    }
  }
  std::vector<int> turns(trips.size());
  std::iota(turns.begin(), turns.end(), 0);
  if (!in_turn) std::ranges::stable_sort(turns, {}, [&](int trip) { return urgencies[trip]; });
  return Scheduler(problem, depots, matrix)
      .schedule(trips, turns, in_turn ? Aim::turns : aim_of(problem));
}

}  // namespace gridtour::batching
