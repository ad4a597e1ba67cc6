// Judges what a plan says of the whole job; replay.cpp replays each route.
#include <fmt/format.h>
#include <gridtour/check.hpp>

#include <map>
#include <set>

#include "check/fault.hpp"
#include "check/reach.hpp"
#include "check/replay.hpp"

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

std::optional<double> judge(const Job& job, const Plan& plan, GridSearch& search) {
  Places places = find_places(job);
  const std::set<int> regions = settle_regions(places, plan);
  const Case given{job, places, plan};
  const RuleChecks rules = rules_for(given);
  const Reach reach = find_reach(job, places, regions, rules);
  require_unserved(plan.unserved, reach.unserved);
  if (plan.status == Status::infeasible) {
    if (reach.feasible) throw Fault("the plan says infeasible, but the job has a plan");
    if (plan.cost || !plan.routes.empty()) throw Fault("an infeasible plan has no cost or routes");
    return std::nullopt;
  }
  if (!reach.feasible) {
    throw Fault(reach.unserved.empty() || job.allow_unserved
                    ? "the job has no plan: an end is cut off"
                    : "the plan leaves targets unserved, which the job does not allow");
  }
  const double cost = replay(given, reach, rules, search);
  if (!plan.cost) throw Fault(fmt::format("the plan gives no cost; it costs {}", cost));
  if (!agrees(*plan.cost, cost)) {
    throw Fault(fmt::format("the plan's cost is given as {}, but it costs {}", *plan.cost, cost));
  }
  if (plan.lower_bound && !(*plan.lower_bound <= cost || agrees(*plan.lower_bound, cost))) {
    throw Fault(fmt::format("the lower bound {} is above the cost {}", *plan.lower_bound, cost));
  }
  return cost;
}

Verdict verdict_for(const Job& job, const Plan& plan, GridSearch& search) {
  try {
    return {.valid = true, .cost = judge(job, plan, search)};
  } catch (const Fault& fault) {
    return {.fault = fault.what()};
  }
}

}  // namespace
}  // namespace checking

Verdict check(const Job& job, const Plan& plan) {
  checking::GridSearch search;
  return checking::verdict_for(job, plan, search);
}

std::vector<Verdict> check_groups(const Groups& groups, std::span<const Plan> plans) {
  std::map<std::string, const Job*> unchecked;
  for (std::size_t k = 0; k < groups.jobs.size(); ++k) {
    unchecked[groups.names.at(k)] = &groups.jobs[k];
  }
  checking::GridSearch search;
  const auto verdict_on = [&](const Plan& plan) -> Verdict {
    if (!plan.group) return {.fault = "a plan names no group"};
    const auto entry = unchecked.extract(*plan.group);
    if (!entry) return {.fault = "no such group is left to be planned"};
    return checking::verdict_for(*entry.mapped(), plan, search);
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
