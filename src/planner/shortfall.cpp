#include "planner/shortfall.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compile/terms.hpp"
#include "order/dead_ends/chains.hpp"
#include "planner/greedy.hpp"
#include "planner/lone_limits.hpp"

namespace gridtour {
namespace {

/// For a target that could be served alone: the likeliest of the rules that bind it.
std::string likely_rule(const Context& context, int target) {
  const Job& job = context.job();
  const Problem& problem = context.problem();
  const TargetRules& rules = *job.targets[target].rules;
  const JobTimes times(job);
  const auto text = [&](double time) { return time_text(time, job.clock_times); };
  if (rules.order && !rules.due && rules.release) return "its order is released too late";
  if (rules.latest) return "it closes at " + text(times.window(rules).to);
  if (rules.to && rules.to->latest)
    return "its load is wanted by " + text(times.window(*rules.to).to);
  if (rules.due) return "it is due at " + text(times.trip_window(rules).to);
  const Agent& agent = job.agents.front();
  if (const double ends = times.shift(agent).to; ends != kNever) {
    return "the shift ends at " + text(ends);
  }
  if (problem.has(Feature::range)) {
    const auto range = [&](const Agent& own) { return range_of(job, own); };
    return fmt::format("the range is {:.10g}", range(std::ranges::min(job.agents, {}, range)));
  }
  if (problem.has(Feature::dead_ends)) {
    return problem.has(Feature::load)
               ? "the arrows or one-way links allow no way back, from it or from a depot"
               : "the arrows or one-way links allow no way back";
  }
  if (rules.rank) return "ranks may not fall within a trip";
  if (!rules.after.empty()) return "one agent must serve all that it is after";
  return problem.has(Feature::times) ? "the others have deadlines"
                                     : "the agents' capacity is short";
}

std::string hint_for(const Context& context, const std::optional<LoneLimits>& limits,
                     const std::vector<bool>& is_out, int task) {
  const Problem& problem = context.problem();
  if (std::string obstacle = limits ? limits->obstacle(task) : ""; !obstacle.empty())
    return obstacle;
  for (const int other : problem.ties().predecessors(task)) {
    if (!is_out[other]) continue;
    return fmt::format("it has to wait for {}, which is not served",
                       title_of(context.job(), problem.target(other)));
  }
  return "no place was found for it, most likely because " +
         likely_rule(context, problem.target(task));
}

/// Whether an agent certainly cannot even go straight to its end. It warns if so.
bool has_stranded_agent(const Context& context) {
  const Job& job = context.job();
  const JobTimes times(job);
  for (const CompiledAgent& agent : context.problem().agents()) {
    if (agent.start == kNone || agent.end == kNone || agent.start == agent.end) continue;
    const double cost =
        context.to_plan_units(context.travel().nearest_from({&agent.start, 1})[agent.end].cost);
    const Span shift = times.shift(job.agents[agent.number]);
    const double range = range_of(job, job.agents[agent.number]);
    const double arrival = shift.from + cost / times.speed();
    const bool is_late = arrival > with_slack(with_slack(shift.to));
    if (!is_late && cost <= with_slack(with_slack(range))) continue;
    const std::string who =
        job.agents.size() == 1 ? "the agent" : fmt::format("agent {}", agent.number);
    context.warn(is_late
                     ? fmt::format("{} cannot reach its end before {}, and its shift ends at {}",
                                   who, time_text(arrival, job.clock_times),
                                   time_text(shift.to, job.clock_times))
                     : fmt::format("{} is {:.10g} from its end, and its range is {:.10g}", who,
                                   cost, range));
    if (is_late || context.problem().depots().empty()) return true;
  }
  return false;
}

/// Whether all the work certainly outweighs the shifts or the ranges. It warns if so.
bool is_too_much(const Context& context, const Solution& solution) {
  const Job& job = context.job();
  const Problem& problem = context.problem();
  const JobTimes times(job);
  const double walk = context.to_plan_units(solution.bound) * (1 - 1e-9);
  double work = walk / times.speed();
  for (int task = 0; task < problem.tasks(); ++task) {
    const TargetRules& rules = *job.targets[problem.target(task)].rules;
    if (problem.is_required(task))
      work += times.service(rules) + (rules.to ? times.service(*rules.to) : 0);
  }
  double shifts = 0;
  double ranges = job.depots.empty() ? 0 : kNever;
  for (const Agent& agent : job.agents) {
    shifts += with_slack(times.shift(agent).to) - times.shift(agent).from;
    ranges += range_of(job, agent);
  }
  if (work > shifts * (1 + 1e-9)) {
    context.warn(fmt::format("the work takes at least {}, and the shifts hold {}",
                             time_text(work, false), time_text(shifts, false)));
  } else if (walk > ranges) {
    context.warn(
        fmt::format("the walk costs at least {:.10g}, and the ranges allow {:.10g}", walk, ranges));
  }
  return work > shifts * (1 + 1e-9) || walk > ranges;
}

}  // namespace

Shortfall shortfall_of(const Context& context, const Solution& solution, Strategy strategy) {
  const Problem& problem = context.problem();
  const std::vector<int> left_out = left_out_by(problem, solution.itineraries);
  const auto required = static_cast<int>(
      std::ranges::count_if(left_out, [&](int task) { return problem.is_required(task); }));
  std::optional<LoneLimits> limits;
  if (required > 0 && !problem.is_plain()) limits.emplace(context);
  std::vector<bool> is_out(left_out.empty() ? 0 : problem.tasks());
  for (const int task : left_out) is_out[task] = true;

  Shortfall shortfall{.has_required = required > 0};
  for (const int task : left_out) {
    std::string hint = problem.is_required(task) ? hint_for(context, limits, is_out, task) : "";
    if (!hint.empty() && solution.itineraries.empty()) {
      hint = "an agent cannot reach its end within the rules, even with nothing to do";
    } else if (!hint.empty() && is_greedy(strategy))
      hint += "; `strategy=auto` tries other orders";
    shortfall.unserved.push_back(unserved_target(context.job(), problem.target(task),
                                                 Reason::does_not_fit, std::move(hint)));
  }
  if (solution.itineraries.empty()) {
    const bool is_stranded = has_stranded_agent(context) && !problem.has(Feature::non_metric);
    shortfall.is_certain = is_stranded || solution.most_served;
    return shortfall;
  }
  if (required == 0) return shortfall;
  const bool counts_chains = problem.has(Feature::dead_ends) &&
                             !problem.has(Feature::optional_tasks) && !problem.has(Feature::pairs);
  const int most =
      solution.most_served.value_or(counts_chains ? most_served(problem) : problem.tasks());
  shortfall.is_certain =
      most < problem.tasks() || (!solution.most_served && is_too_much(context, solution));
  shortfall.is_least = most == problem.tasks() - required;
  return shortfall;
}

}  // namespace gridtour
