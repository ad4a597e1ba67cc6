// Judges what a plan says of the whole job; check_route.cpp replays each route.
#include <fmt/format.h>
#include <gridtour/check.hpp>

#include <algorithm>
#include <map>

#include "compile/compile.hpp"
#include "planner/check_route.hpp"

namespace gridtour {
namespace checking {
namespace {

void require_unserved(const std::vector<Unserved>& listed, const std::vector<Unserved>& real) {
  std::map<int, Reason> unlisted;
  for (const Unserved& entry : real) unlisted.emplace(entry.target, entry.reason);
  for (const Unserved& entry : listed) {
    const auto found = unlisted.extract(entry.target);
    if (!found) {
      throw Fault(
          fmt::format("target {} is listed as unserved, but it can be served, does not "
                      "exist, or is listed twice",
                      entry.target));
    }
    if (found.mapped() != entry.reason) {
      throw Fault(fmt::format("target {} is unserved, but for another reason", entry.target));
    }
  }
  if (!unlisted.empty()) {
    throw Fault(fmt::format("target {} cannot be served, and is not listed as unserved",
                            unlisted.begin()->first));
  }
}

double replay_routes(const Job& job, const CompiledJob& compiled, const Plan& plan) {
  const std::vector<CompiledAgent>& agents = compiled.problem.agents;
  if (plan.routes.size() != agents.size()) {
    throw Fault(fmt::format("the number of routes is {}, and the number of agents {}",
                            plan.routes.size(), agents.size()));
  }
  RouteReplay replay(job, compiled, plan.carries);
  double cost = 0;
  for (std::size_t agent = 0; agent < agents.size(); ++agent) {
    try {
      const double own = replay.cost_of(agents[agent], plan.routes[agent]);
      cost = job.objective == Objective::longest ? std::max(cost, own) : cost + own;
    } catch (const Fault& fault) {
      throw Fault(fmt::format("route {}: {}", agent, fault.what()));
    }
  }
  if (const auto target = replay.forgotten_target()) {
    throw Fault(fmt::format("target {} is never served", *target));
  }
  return cost;
}

/// Whether each agent's first stop is among the problem's places in that agent's region.
bool begins_in_regions(const CompiledJob& compiled, const Plan& plan) {
  const Problem& problem = compiled.problem;
  for (std::size_t k = 0; k < std::min(plan.routes.size(), problem.agents.size()); ++k) {
    const std::vector<Stop>& stops = plan.routes[k].stops;
    if (stops.empty()) continue;
    const std::optional<Position>& at = stops.front().at;
    if (!at || !compiled.map) continue;
    const std::optional<Cell> cell = compiled.map->cell_at({at->x, at->y});
    const auto node = std::ranges::find(compiled.cells, cell) - compiled.cells.begin();
    if (node == compiled.nodes() || problem.regions[node] != problem.agents[k].region) return false;
  }
  return true;
}

/// Where agents may choose among regions, the plan is held to the one that it begins in.
CompiledJob screen_for(Compiler& compiler, const Plan& plan) {
  CompiledJob compiled = compiler.compile(0);
  for (int choice = 1; choice < compiled.region_choices && !begins_in_regions(compiled, plan);
       ++choice) {
    compiled = compiler.compile(choice);
  }
  return compiled;
}

std::optional<double> judge(const Job& job, const CompiledJob& compiled,
                            const std::vector<Unserved>& unserved, const Plan& plan) {
  require_unserved(plan.unserved, unserved);
  if (plan.status == Status::infeasible) {
    if (compiled.feasible) throw Fault("the plan says infeasible, but the job has a plan");
    if (plan.cost || !plan.routes.empty()) throw Fault("an infeasible plan has no cost or routes");
    return std::nullopt;
  }
  if (!compiled.feasible) {
    throw Fault(unserved.empty() || job.allow_unserved
                    ? "the job has no plan: an end is cut off"
                    : "the plan leaves targets unserved, which the job does not allow");
  }
  const double cost = replay_routes(job, compiled, plan);
  if (!plan.cost) throw Fault(fmt::format("the plan gives no cost; it costs {}", cost));
  if (!agrees(*plan.cost, cost)) {
    throw Fault(fmt::format("the plan's cost is given as {}, but it costs {}", *plan.cost, cost));
  }
  if (plan.lower_bound && !(*plan.lower_bound <= cost || agrees(*plan.lower_bound, cost))) {
    throw Fault(fmt::format("the lower bound {} is above the cost {}", *plan.lower_bound, cost));
  }
  return cost;
}

}  // namespace
}  // namespace checking

Verdict check(const Job& job, const Plan& plan) {
  try {
    Compiler compiler(job);
    return {.valid = true,
            .cost = checking::judge(job, checking::screen_for(compiler, plan), compiler.unserved(),
                                    plan)};
  } catch (const checking::Fault& fault) {
    return {.fault = fault.what()};
  }
}

std::vector<Verdict> check_groups(const Groups& groups, std::span<const Plan> plans) {
  std::map<std::string, const Job*> unchecked;
  for (std::size_t k = 0; k < groups.jobs.size(); ++k) {
    unchecked[groups.names.at(k)] = &groups.jobs[k];
  }
  const auto verdict_on = [&](const Plan& plan) -> Verdict {
    if (!plan.group) return {.fault = "a plan names no group"};
    const auto entry = unchecked.extract(*plan.group);
    if (!entry) return {.fault = "no such group is left to be planned"};
    return check(*entry.mapped(), plan);
  };
  std::vector<Verdict> verdicts;
  for (const Plan& plan : plans) {
    verdicts.push_back(verdict_on(plan));
    verdicts.back().group = plan.group;
    if (!verdicts.back().valid) return verdicts;
  }
  if (!unchecked.empty()) {
    verdicts.push_back({.fault = "the group has no plan", .group = unchecked.begin()->first});
  }
  return verdicts;
}

}  // namespace gridtour
