#include "planner/lone_limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compile/terms.hpp"

namespace gridtour {
namespace {

/// The nodes, once each; none if kNone is among them.
std::vector<int> if_all_set(std::vector<int> nodes) {
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  if (nodes.front() == kNone) nodes.clear();
  return nodes;
}

bool is_past(double value, double limit) { return value > limit * (1 + 1e-11); }

}  // namespace

LoneLimits::LoneLimits(const Context& context)
    : context_(context), job_(context.job()), problem_(context.problem()), times_(job_) {
  std::vector<int> starts;
  std::vector<int> ends;
  for (const CompiledAgent& agent : problem_.agents()) {
    const Span shift = times_.shift(job_.agents[agent.number]);
    shifts_ = {std::min(shifts_.from, shift.from), std::max(shifts_.to, shift.to)};
    range_ = std::max(range_, range_of(job_, job_.agents[agent.number]));
    starts.push_back(agent.start);
    ends.push_back(agent.end);
  }
  const Travel& travel = context.travel();
  if (starts = if_all_set(starts); !starts.empty()) from_starts_ = travel.nearest_from(starts);
  if (ends = if_all_set(ends); !ends.empty()) to_ends_ = travel.nearest_to(ends);
  if (problem_.depots().empty()) return;
  to_depots_ = travel.nearest_to(problem_.depots());
  from_depots_ = problem_.travel().symmetric ? to_depots_ : travel.nearest_from(problem_.depots());
}

double LoneLimits::least(const std::vector<Neighbour>& distances, int task) const {
  if (distances.empty()) return 0;
  Cost cost = kUnreachable;
  for (const int node : problem_.places(task)) cost = std::min(cost, distances[node].cost);
  return context_.to_plan_units(cost);
}

double LoneLimits::between(int task, int other) const {
  Cost cost = kUnreachable;
  for (const int from : problem_.places(task)) {
    for (const int to : problem_.places(other)) {
      cost = std::min(cost, context_.travel().at_least(from, to));
    }
  }
  return context_.to_plan_units(cost);
}

LoneLimits::Outlook LoneLimits::outlook(int task) const {
  const TargetRules& rules = *job_.targets[problem_.target(task)].rules;
  const auto title = [&] { return title_of(job_, problem_.target(task)); };
  const auto text = [&](double time) { return time_text(time, job_.clock_times); };
  const bool has_depots = !problem_.depots().empty();
  const double speed = times_.speed();
  const double from_start = least(from_starts_, task);
  const double into_trip =
      has_depots ? std::min(from_start, least(from_depots_, task)) : from_start;
  const Span trip = times_.trip_window(rules);

  double clock = std::max(shifts_.from + from_start / speed, trip.from + into_trip / speed);
  if (const double closes = times_.window(rules).to; is_past(clock, closes)) {
    return {fmt::format("{} closes at {}, and cannot be reached before {}", title(), text(closes),
                        text(clock))};
  }
  clock = std::max(clock, times_.window(rules).from) + times_.service(rules);
  int last = task;
  double carried = 0;
  if (rules.to) {
    last = problem_.ties().partner(task);
    carried = between(task, last);
    clock += carried / speed;
    if (const double closes = times_.window(*rules.to).to; is_past(clock, closes)) {
      return {fmt::format("the load of {} is wanted by {}, and cannot be delivered before {}",
                          title(), text(closes), text(clock))};
    }
    clock = std::max(clock, times_.window(*rules.to).from) + times_.service(*rules.to);
  }

  const bool needs_depot = problem_.loads()[task] > 0 || is_bound_for_depot(rules);
  const double to_depot = least(to_depots_, last);
  const double to_end = least(to_ends_, last);
  if (const double arrival = clock + to_depot / speed; is_past(arrival, trip.to)) {
    return {fmt::format("{} is due at {}, and cannot reach a depot before {}", title(),
                        text(trip.to), text(arrival))};
  }
  clock += needs_depot ? std::max(to_depot, to_end) / speed + job_.depot_time.value_or(0)
                       : to_end / speed;
  if (is_past(clock, shifts_.to)) {
    return {fmt::format("the last shift ends at {}, and whoever serves {} cannot finish before {}",
                        text(shifts_.to), title(), text(clock))};
  }

  const auto out_of_trip = [&](int from) {
    if (!has_depots) return least(to_ends_, from);
    return needs_depot ? least(to_depots_, from)
                       : std::min(least(to_depots_, from), least(to_ends_, from));
  };
  // A battery may be charged between a pickup and its delivery.
  const double length = into_trip + (has_depots ? out_of_trip(task) : carried + out_of_trip(last));
  if (is_past(length, range_)) {
    return {fmt::format("a trip to {} costs at least {:.10g}, and the range is {:.10g}", title(),
                        length, range_)};
  }
  return {.finish = clock};
}

std::vector<Unserved> shut_out_targets(const Context& context) {
  const Problem& problem = context.problem();
  const Job& job = context.job();
  if (problem.has(Feature::non_metric) ||
      (!problem.has(Feature::times) && !problem.has(Feature::range))) {
    return {};
  }
  const LoneLimits limits(context);
  std::vector<Unserved> shut_out;
  std::vector<bool> is_out(job.targets.size());
  std::vector<bool> is_task(job.targets.size());
  for (int task = 0; task < problem.tasks(); ++task) {
    if (problem.ties().is_delivery(task)) continue;
    const int target = problem.target(task);
    is_task[target] = true;
    std::string obstacle = limits.obstacle(task);
    if (obstacle.empty()) continue;
    is_out[target] = true;
    shut_out.push_back(unserved_target(job, target, Reason::does_not_fit, std::move(obstacle)));
  }
  if (shut_out.empty()) return shut_out;
  Dependants(job, predecessors_of(job)).spread(is_out, [&](int target, int cause) {
    if (!is_task[target]) return;
    shut_out.push_back(
        unserved_target(job, target, Reason::does_not_fit, hint_of_fall(job, target, cause)));
  });
  return shut_out;
}

}  // namespace gridtour
