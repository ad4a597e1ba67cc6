#include "compile/terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "base/text.hpp"
#include "job/precedence.hpp"

namespace gridtour {
namespace {

void add_agent_terms(const RuleSource& source, const JobTimes& times, ProblemDraft& draft) {
  std::map<std::tuple<double, double, double, std::optional<int>>, int> kinds;
  for (CompiledAgent& agent : draft.agents) {
    const Agent& given = source.job.agents[agent.number];
    const auto [from, to] = times.shift(given);
    agent.range = with_slack(range_of(source.job, given)) * source.cost_of_unit;
    agent.terms = kinds.try_emplace({from, to, agent.range, given.orders_per_trip}, agent.number)
                      .first->second;
  }
}

}  // namespace

void add_ties(const Job& job, std::span<const std::vector<int>> predecessors, int deliveries,
              ProblemDraft& draft) {
  if (predecessors.empty() && deliveries == 0 && !has_orders(job)) return;
  const int first_delivery = draft.tasks() - deliveries;
  std::vector<int> task_of(job.targets.size(), kNone);
  for (int task = 0; task < first_delivery; ++task) task_of[draft.targets[task]] = task;
  std::vector<Tie> ties(draft.tasks());
  std::unordered_map<std::string_view, int> orders;
  for (int task = 0; task < first_delivery; ++task) {
    const int target = draft.targets[task];
    if (const auto& order = job.targets[target].rules->order) {
      ties[task].order = orders.try_emplace(*order, static_cast<int>(orders.size())).first->second;
    }
    if (predecessors.empty()) continue;
    for (const int other : predecessors[target]) ties[task].predecessors.push_back(task_of[other]);
  }
  for (int task = first_delivery; task < draft.tasks(); ++task) {
    ties[task] = {.partner = task_of[draft.targets[task]], .is_delivery = true};
    ties[ties[task].partner].partner = task;
  }
  draft.ties = Ties(std::move(ties));
}

bool has_target_rules(const Job& job) {
  return std::ranges::any_of(job.targets,
                             [](const Target& target) { return target.rules.is_set(); });
}

double horizon_of(const Job& job) {
  double horizon = 0;
  if (job.objective == Objective::total && (job.prize || has_target_rules(job))) {
    for (const Target& target : job.targets)
      horizon = std::max(horizon, prize_of(job, target).value_or(0));
    return horizon * static_cast<double>(job.targets.size() + 32);
  }
  if (job.objective != Objective::finish) return 0;
  const JobTimes times(job);
  for (const Agent& agent : job.agents) horizon += times.shift(agent).from;
  const auto add = [&](const auto& stay) {
    horizon = std::max(horizon, times.window(stay).from) + times.service(stay);
  };
  for (const Target& target : job.targets) {
    horizon = std::max(horizon, times.trip_window(*target.rules).from) + job.depot_time.value_or(0);
    add(*target.rules);
    if (target.rules->to) add(*target.rules->to);
  }
  return horizon * times.speed();
}

void add_terms(const RuleSource& source, ProblemDraft& draft) {
  const Job& job = source.job;
  const JobTimes times(job);
  add_agent_terms(source, times, draft);
  if (!job.prize && !has_target_rules(job)) return;
  bool has_prize = false;
  bool has_deadline = false;
  for (int task = 0; task < draft.tasks(); ++task) {
    const Target& target = job.targets[draft.targets[task]];
    const std::optional<double> prize = prize_of(job, target);
    const std::optional<Delivery>& delivery = target.rules->to;
    const bool delivers = delivery && draft.ties.is_delivery(task);
    draft.prizes.push_back(delivers ? 0 : prize.value_or(kNever) * source.cost_of_unit);
    const Span window = delivers ? times.window(*delivery) : times.window(*target.rules);
    const Span trip = times.trip_window(*target.rules);
    draft.windows.push_back({std::max(window.from, trip.from) * source.cost_of_second(),
                             with_slack(std::min(window.to, trip.to)) * source.cost_of_second()});
    has_prize = has_prize || prize;
    has_deadline = has_deadline || draft.windows.back().to != kNever || trip.from > 0;
  }
  if (!has_prize) draft.prizes = {};
  if (!has_deadline) draft.windows = {};
}

Dependants::Dependants(const Job& job, std::span<const std::vector<int>> predecessors) {
  if (predecessors.empty() && !has_orders(job)) return;
  dependants_.resize(job.targets.size());
  std::unordered_map<std::string_view, int> firsts;
  for (int target = 0; target < std::ssize(job.targets); ++target) {
    if (!predecessors.empty()) {
      for (const int other : predecessors[target]) dependants_[other].push_back(target);
    }
    if (const auto& order = job.targets[target].rules->order) {
      const int first = firsts.try_emplace(*order, target).first->second;
      dependants_[first].push_back(target);
      dependants_[target].push_back(first);
    }
  }
}

void Dependants::spread(std::vector<bool>& is_out,
                        const std::function<void(int, int)>& fall) const {
  std::vector<std::pair<int, int>> queue;  // With the first cause.
  for (int target = 0; target < std::ssize(dependants_); ++target) {
    if (is_out[target]) queue.emplace_back(target, target);
  }
  for (std::size_t k = 0; k < queue.size(); ++k) {
    const auto [fallen, cause] = queue[k];
    for (const int target : dependants_[fallen]) {
      if (is_out[target]) continue;
      is_out[target] = true;
      queue.emplace_back(target, cause);
      fall(target, cause);
    }
  }
}

std::string title_of(const Job& job, int target) {
  const std::string& name = name_of_target(job.targets[target]);
  return trimmed(name).empty() ? fmt::format("target {}", target) : name;
}

std::string hint_of_fall(const Job& job, int target, int cause) {
  const std::optional<std::string>& order = job.targets[target].rules->order;
  return fmt::format("{} {}, which cannot be served",
                     order && order == job.targets[cause].rules->order ? "its order also holds"
                                                                       : "it has to wait for",
                     title_of(job, cause));
}

}  // namespace gridtour
