#include "motion/errands.hpp"

#include <algorithm>
#include <set>

namespace gridtour {

Errands::Errands(const Context& context, traffic::TrafficFloor& floor)
    : context_(context),
      job_(context.job()),
      floor_(floor),
      times_(job_),
      ticks_(job_),
      is_timed_(is_timed(job_)) {
  std::set<int> starts;
  std::set<int> ends;
  for (const CompiledAgent& agent : context.problem().agents()) {
    if (!starts.insert(agent.start).second) floor.add_dock(cell_of(agent.start));
    if (agent.end != kNone && !ends.insert(agent.end).second) floor.add_dock(cell_of(agent.end));
  }
}

traffic::Errand Errands::of(int agent, const Itinerary& itinerary) const {
  const Problem& problem = context_.problem();
  const CompiledAgent& own = problem.agents()[agent];
  traffic::Errand errand{{{.cell = cell_of(own.start),
                           .held_until = ticks_.at(times_.shift(job_.agents[agent]).from)}},
                         own.end == kNone ? kNone : cell_of(own.end)};
  std::size_t trip_begins = 0;
  std::int64_t serving = 0;
  for (const auto& [task, node] : itinerary) {
    traffic::Call call{cell_of(node)};
    const auto stay = [&](const auto& place) {
      call.service = ticks_.in(times_.service(place));
      call.earliest = ticks_.at(times_.window(place).from);
    };
    if (task == kNone) {
      call.service = ticks_.in(job_.depot_time.value_or(0));
      trip_begins = errand.calls.size();
    } else {
      const TargetRules& rules = *job_.targets[problem.target(task)].rules;
      if (rules.to && problem.ties().is_delivery(task)) {
        stay(*rules.to);
      } else {
        stay(rules);
      }
      int& held = errand.calls[trip_begins].held_until;
      held = std::max(held, ticks_.at(times_.trip_window(rules).from));
    }
    errand.calls.push_back(call);
    serving += call.service;
  }
  if (job_.objective != Objective::finish) {
    errand.unpaid = static_cast<int>(std::min<std::int64_t>(serving, traffic::kForever));
  }
  return errand;
}

void Errands::retime(int agent, const traffic::Errand& errand, const traffic::TimedPath& path,
                     Route& route) const {
  route.path.clear();
  for (const int cell : path.cells)
    route.path.push_back(context_.compiled().map->centre_of(floor_.cell_of(cell)));
  int serving = 0;
  for (std::size_t k = 0; k < route.stops.size(); ++k) {
    Stop& stop = route.stops[k];
    const traffic::Call call = k < errand.calls.size() ? errand.calls[k] : traffic::Call{};
    const int step = k < errand.calls.size() ? path.steps[k] : path.ticks();
    stop.step = step;
    stop.cost_so_far = (step - serving) * context_.scale();
    serving += call.service;
    if (!is_timed_) continue;
    stop.seconds = ticks_.clock(step);
    stop.leaves = ticks_.clock(call.ends(step));
  }
  route.cost = (path.ticks() - serving) * context_.scale();
  if (route.length) {
    int steps = 0;
    for (int tick = 0; tick < path.ticks(); ++tick)
      steps += path.cells[tick] != path.cells[tick + 1] ? 1 : 0;
    route.length = steps * context_.scale();
  }
  if (is_timed_) route.seconds = ticks_.clock(path.ticks()) - times_.shift(job_.agents[agent]).from;
}

}  // namespace gridtour
