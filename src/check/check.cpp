// Judges what a plan says of the whole job; replay.cpp replays each route.
#include <fmt/format.h>
#include <gridtour/check.hpp>

#include <map>
#include <set>

#include "check/fault.hpp"
#include "check/reach.hpp"
#include "check/replay.hpp"
#include "job/status.hpp"

namespace gridtour {
namespace checking {
namespace {

/// Returns how many targets are said not to fit, which could each be served alone.
std::size_t require_unserved(const std::vector<Unserved>& listed, const Reach& reach, int targets) {
  std::map<int, Reason> unlisted;
  for (const Unserved& entry : reach.unserved) unlisted.emplace(entry.target, entry.reason);
  std::set<int> seen;
  std::size_t misfits = 0;
  for (const Unserved& entry : listed) {
    const auto found = unlisted.extract(entry.target);
    const bool is_new =
        entry.target >= 0 && entry.target < targets && seen.insert(entry.target).second;
    if (!found && is_new && entry.reason == Reason::does_not_fit) {
      if (!reach.may_not_fit) {
        throw Fault(fmt::format("target {} is said not to fit, but no one-way floor shuts it out",
                                entry.target));
      }
      ++misfits;
      continue;
    }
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
  return misfits;
}

std::optional<double> judge(const Job& job, const Plan& plan, GridSearch& search) {
  Places places = find_places(job);
  const AgentRegions regions = settle_regions(places, plan);
  const Case given{job, places, plan};
  const RuleChecks rules = rules_for(given);
  const Reach reach = find_reach(job, places, regions, rules);
  const std::size_t misfits = require_unserved(plan.unserved, reach, places.targets());
  const bool feasible = reach.feasible && (misfits == 0 || job.allow_unserved);
  if (is_unplanned(plan)) {
    const std::string_view status = plan.status == Status::unknown ? "unknown" : "infeasible";
    if (feasible) {
      throw Fault(fmt::format("the plan says {}, but {}", status,
                              reach.may_not_fit && !job.allow_unserved
                                  ? "names no target that does not fit"
                                  : "the job has a plan"));
    }
    if (plan.cost || !plan.routes.empty())
      throw Fault(fmt::format("an {} plan has no cost or routes", status));
    return std::nullopt;
  }
  if (!feasible) {
    throw Fault(plan.unserved.empty() || job.allow_unserved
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
