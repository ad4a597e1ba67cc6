// Judges what a plan says of the whole job; replay.cpp replays each route.
#include <fmt/format.h>
#include <gridtour/check.hpp>

#include <map>

#include "check/fault.hpp"
#include "check/objective.hpp"
#include "check/reach.hpp"
#include "check/replay.hpp"
#include "check/unserved.hpp"
#include "job/status.hpp"

namespace gridtour {
namespace checking {
namespace {

Verdict judge_no_plan(const Case& given, const Reach& reach, const RuleChecks& rules,
                      Missing missing) {
  const bool must_serve_all = !given.job.allow_unserved;
  const bool is_sure = !reach.ends_are_reached || (must_serve_all && missing.unservable > 0);
  const bool may_jam = given.job.avoid && given.job.agents.size() > 1;
  const bool may_be_so =
      may_jam || (must_serve_all && missing.misfits > 0) || strictest(rules) == Strictness::routes;
  const std::string_view status = given.plan.status == Status::unknown ? "unknown" : "infeasible";
  if (!is_sure && !may_be_so) {
    throw Fault(fmt::format("the plan says {}, but {}", status,
                            reach.may_not_fit && must_serve_all
                                ? "names no target that does not fit"
                                : "the job has a plan"));
  }
  if (given.plan.cost || !given.plan.routes.empty())
    throw Fault(fmt::format("an {} plan has no cost or routes", status));
  return {.valid = true, .unverified = is_sure ? "" : "whether the job has a plan"};
}

Verdict judge(const Job& job, const Plan& plan, GridSearch& search) {
  Places places = find_places(job);
  const AgentRegions regions = settle_regions(places, plan);
  const Case given{job, places, plan, regions.of_free_agents()};
  const RuleChecks rules = rules_for(given);
  const Reach reach = find_reach(job, places, regions, rules);
  const Missing missing = require_unserved(job, plan, reach);
  if (is_unplanned(plan)) return judge_no_plan(given, reach, rules, missing);
  if (missing.any() && !job.allow_unserved) {
    throw Fault("the plan leaves targets unserved, which the job does not allow");
  }
  if (!reach.ends_are_reached) throw Fault("the job has no plan: an end is cut off");
  return {.valid = true,
          .cost = require_cost(job, plan, replay(given, reach, rules, search)),
          .unverified = missing.misfits > 0 ? "whether more targets would fit" : ""};
}

Verdict verdict_for(const Job& job, const Plan& plan, GridSearch& search) {
  try {
    return judge(job, plan, search);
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
