#include "job/validate_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/error.hpp>

#include <algorithm>
#include <unordered_set>

#include "job/keys.hpp"
#include "job/precedence.hpp"
#include "job/times.hpp"
#include "job/validate.hpp"

namespace gridtour {
namespace {

/// Follows a job's times, which may bear one date between them.
class OneDate {
 public:
  void require(const std::string& date) {
    if (first_.empty()) first_ = date;
    if (date.empty() || date == first_) return;
    throw InputError(
        fmt::format("the job has several dates, {} and {}; plan each apart, with `group_by` on a "
                    "column of dates",
                    first_, date));
  }

 private:
  std::string_view first_;
};

void require_shift(const Job& job, const Shift& shift) {
  checked_number(shift.from, kAmountRange, "start");
  if (!shift.to) return;
  checked_number(*shift.to, kAmountRange, "end");
  if (*shift.to + (job.clock_times ? kSecondsInADay : 0) >= shift.from) return;
  throw InputError(fmt::format("it ends at {}, before it begins at {}", time_text(*shift.to, false),
                               time_text(shift.from, false)));
}

void require_shifts(const Job& job, OneDate& date) {
  const auto require = [&](const Shift& shift, std::string_view whose) {
    try {
      require_shift(job, shift);
      date.require(shift.date);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", whose, error.what()));
    }
  };
  if (job.shift) require(*job.shift, "`shift`");
  for (std::size_t agent = 0; agent < job.agents.size(); ++agent) {
    if (const auto& own = job.agents[agent].shift)
      require(*own, fmt::format("agent {}: shift", agent));
  }
}

template <class Owner>
void require_amounts(const Owner& owner) {
  for (const KeyOf<Owner>& key : keys_of<Owner>()) {
    if (!key.is_real()) continue;
    if (const auto value = key.get(owner))
      checked_number(std::get<double>(*value), key.range, key.name);
  }
}

/// `noun` is what the span is called, and `from` and `to` are its keys.
void require_forwards(const Job& job, Span span, std::string_view noun, std::string_view from,
                      std::string_view to) {
  if (span.from <= span.to) return;
  throw InputError(
      fmt::format("the {} ends before it begins: {} is {}, and {} is {}{}", noun, from,
                  time_text(span.from, job.clock_times), to, time_text(span.to, job.clock_times),
                  job.clock_times ? "; only within a night's `shift` may it pass midnight" : ""));
}

void require_target_rules(const Job& job, const JobTimes& times, const TargetRules& rules) {
  require_amounts(rules);
  require_forwards(job, times.window(rules), "window", "earliest", "latest");
  require_forwards(job, times.trip_window(rules), "trip", "release", "due");
  if (rules.to) {
    require_amounts(*rules.to);
    require_forwards(job, times.window(*rules.to), "delivery's window", "earliest", "latest");
  }
  if (rules.order && rules.prize) {
    throw InputError(R"(a target cannot have both "order" and "prize")");
  }
  if (!rules.order && !rules.release && !rules.due) return;
  const std::string_view key = rules.order ? "order" : rules.release ? "release" : "due";
  if (rules.to) throw InputError(fmt::format(R"(a target cannot have both "{}" and "to")", key));
  if (job.depots.empty()) {
    throw InputError(fmt::format(R"("{}" needs a depot, where its trip ends; give `depots`)", key));
  }
}

void require_prizes_suit_objective(const Job& job) {
  if (job.objective == Objective::total) return;
  const bool needs_prizes = job.objective == Objective::prize;
  if (has_prizes(job) == needs_prizes || (needs_prizes && job.prizes_elsewhere)) return;
  if (needs_prizes)
    throw InputError("`objective=prize` needs prizes; give targets their own, or give `prize`");
  const auto name = find_key<Job>("objective")->choices.at(static_cast<std::size_t>(job.objective));
  throw InputError(fmt::format(
      "prizes cannot be combined with `objective={}`; use `objective=total` or `objective=prize`",
      name));
}

void require_known_references(const Job& job) {
  std::unordered_set<std::string_view> names;
  for (const Target& target : job.targets) names.insert(name_of_target(target));
  names.erase("");
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    for (const TargetReference& reference : job.targets[target].rules->after) {
      const int* const index = std::get_if<int>(&reference);
      if (index != nullptr && (*index < 0 || *index >= std::ssize(job.targets))) {
        refuse_target(job, target,
                      fmt::format("after: there is no target {}; they count from 0 to {}", *index,
                                  job.targets.size() - 1));
      }
      if (index == nullptr && !names.contains(std::get<std::string>(reference))) {
        refuse_target(
            job, target,
            fmt::format("after: no target is named \"{}\"", std::get<std::string>(reference)));
      }
    }
  }
}

/// Each member comes after the next, and the last after the first. Empty if there is none.
std::vector<int> find_cycle(const std::vector<std::vector<int>>& predecessors) {
  std::vector<bool> is_stuck(predecessors.size(), true);
  for (const int target : topological_order(predecessors)) is_stuck[target] = false;
  const auto first = std::ranges::find(is_stuck, true);
  if (first == is_stuck.end()) return {};
  // Whatever is stuck has a predecessor that is stuck, so this walk must meet itself.
  std::vector<int> walk;
  std::vector<bool> is_walked(predecessors.size());
  auto here = static_cast<int>(first - is_stuck.begin());
  while (!is_walked[here]) {
    is_walked[here] = true;
    walk.push_back(here);
    here = *std::ranges::find_if(predecessors[here],
                                 [&](int other) -> bool { return is_stuck[other]; });
  }
  return {std::ranges::find(walk, here), walk.end()};
}

void require_no_cycle(const Job& job) {
  constexpr std::size_t kListed = 10;
  const std::vector<int> cycle = find_cycle(predecessors_of(job));
  if (cycle.empty()) return;
  const auto label = [&](int target) {
    const std::string& name = name_of_target(job.targets[target]);
    return name.empty() ? fmt::format("target {}", target) : fmt::format("\"{}\"", name);
  };
  std::vector<std::string> members;
  for (std::size_t k = 0; k < std::min(cycle.size(), kListed); ++k)
    members.push_back(label(cycle[k]));
  if (cycle.size() > kListed) members.push_back(fmt::format("{} more", cycle.size() - kListed));
  members.push_back(label(cycle.front()));
  refuse_target(job, cycle.front(),
                fmt::format("there is a cycle: {}", fmt::join(members, " after ")));
}

}  // namespace

void refuse_target(const Job& job, std::size_t target, std::string_view cause) {
  if (const int line = job.targets[target].rules->line; line > 0 && !job.table.empty()) {
    throw TableError(fmt::format("{}: line {}: {}", job.table, line, cause));
  }
  throw InputError(fmt::format("target {}: {}", target, cause));
}

bool has_deliveries(const Job& job) {
  return std::ranges::any_of(job.targets,
                             [](const Target& it) { return it.rules->to.has_value(); });
}

void validate_rules(const Job& job) {
  OneDate date;
  require_shifts(job, date);
  const JobTimes times(job);
  bool has_precedence = false;
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    const Boxed<TargetRules>& rules = job.targets[target].rules;
    if (!rules.is_set()) continue;
    try {
      date.require(rules->date);
      require_target_rules(job, times, *rules);
    } catch (const InputError& error) {
      refuse_target(job, target, error.what());
    }
    has_precedence = has_precedence || !rules->after.empty();
  }
  require_prizes_suit_objective(job);
  if (!has_precedence) return;
  require_known_references(job);
  require_no_cycle(job);
}

}  // namespace gridtour
