#include "io/draw/words.hpp"

#include <fmt/format.h>
#include <gridtour/read.hpp>

#include "io/text/wording.hpp"

namespace gridtour::draw {

std::string figure(double value) {
  constexpr double kNeedsNoDecimals = 1e4;
  return value < kNeedsNoDecimals ? fmt::format("{:.5g}", value) : fmt::format("{:.0f}", value);
}

std::string cost_figure(const Job& job, double cost) { return figure(cost).append(unit_of(job)); }

std::string target_label(int target, const std::string& name) {
  return name.empty() ? fmt::format("target {}", target) : name;
}

std::string unserved_label(const Unserved& unserved) {
  return fmt::format("{}: {}", target_label(unserved.target, unserved.name),
                     name_of(unserved.reason));
}

std::string headline(const Job& job, const Plan& plan) {
  std::string text = plan.group ? *plan.group + ": " : "";
  if (!plan.cost) return text + (plan.status == Status::unknown ? "No plan found" : "No plan");
  const bool longest = job.objective == Objective::longest && plan.routes.size() > 1;
  text += fmt::format("{} {}", longest ? "Longest route" : "Cost", cost_figure(job, *plan.cost));
  if (plan.status == Status::optimal) return text + ", optimal";
  const double bound = plan.lower_bound.value_or(0);
  return bound > 0 ? text + ", " + gap_phrase(*plan.cost, bound) : text;
}

std::string details(const Job& job, const Plan& plan) {
  std::size_t targets = 0;
  std::size_t trips = 0;
  bool pathless = false;
  for (const Route& route : plan.routes) {
    pathless = pathless || route.path.empty();
    for (const Stop& stop : route.stops) {
      targets += stop.kind == StopKind::target ? 1 : 0;
      trips += stop.kind == StopKind::depot ? 1 : 0;
    }
  }
  std::string text = counted(plan.cost ? targets : job.targets.size(), "target");
  if (plan.routes.size() > 1) text += ", " + counted(plan.routes.size(), "agent");
  if (trips > 0) text += ", " + counted(trips, "trip");
  if (!plan.unserved.empty()) text += fmt::format(", {} unserved", plan.unserved.size());
  if (job.matrix) text += ". A matrix has no positions: the stops are set out in order";
  if (job.map && pathless) text += ". The plan has no path: legs are drawn straight";
  return text;
}

}  // namespace gridtour::draw
