#include "planner/shortfall.hpp"

#include "base/text.hpp"
#include "order/dead_ends/chains.hpp"

namespace gridtour {

Shortfall shortfall_of(const Context& context, const Solution& solution) {
  const Problem& problem = context.problem();
  const bool has_dead_ends = problem.has(Feature::dead_ends);
  std::vector<bool> is_served(problem.tasks());
  for (const Itinerary& itinerary : solution.itineraries) {
    for (const Visit& visit : itinerary) {
      if (visit.task != kNone) is_served[visit.task] = true;
    }
  }
  Shortfall shortfall;
  for (int task = 0; task < problem.tasks(); ++task) {
    if (is_served[task]) continue;
    const std::string& name = name_of_target(context.job().targets[problem.target(task)]);
    shortfall.unserved.push_back({problem.target(task), trimmed(name).empty() ? "" : name,
                                  Reason::does_not_fit,
                                  has_dead_ends ? "it can be reached, but the arrows or one-way "
                                                  "links leave no way between it and the others"
                                                : ""});
  }
  if (shortfall.unserved.empty()) return shortfall;
  const int most =
      solution.most_served.value_or(has_dead_ends ? most_served(problem) : problem.tasks());
  shortfall.is_certain = most < problem.tasks();
  shortfall.is_least = most == problem.tasks() - std::ssize(shortfall.unserved);
  return shortfall;
}

}  // namespace gridtour
