#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "job/group_columns.hpp"
#include "job/precedence.hpp"
#include "job/validate.hpp"
#include "job/validate_rules.hpp"

namespace gridtour {
namespace {

const Column& group_column(const Job& job, const std::string& header) {
  std::vector<std::string_view> headers;
  for (const Column& column : job.columns) {
    if (job.group_by && folded(column.header) == folded(header)) return column;
    headers.emplace_back(column.header);
  }
  throw InputError(fmt::format("the targets have no column \"{}\" to group by{}{}", header,
                               headers.empty() ? "" : "; they have ",
                               fmt::join(headers.begin(), headers.end(), ", ")));
}

std::string_view value_of(const Column& column, std::size_t target) {
  return target < column.values.size() ? column.values[target] : std::string_view();
}

/// Names the groups, and returns each target's.
std::vector<std::size_t> find_groups(const Job& job, std::vector<std::string>& names) {
  std::vector<const Column*> keys{&group_column(job, job.group_by.value_or(""))};
  for (const std::string& header : job.then_by) keys.push_back(&group_column(job, header));
  std::vector<std::size_t> group_of(job.targets.size());
  std::unordered_map<std::string, std::size_t> first_targets;
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    std::string name(trimmed(value_of(*keys.front(), target)));
    for (const Column* key : std::span(keys).subspan(1)) {
      name.append(" / ").append(trimmed(value_of(*key, target)));
    }
    const auto [entry, is_new] = first_targets.try_emplace(std::move(name), target);
    const std::size_t first = entry->second;
    const auto differs = [&](const Column* key) {
      return trimmed(value_of(*key, target)) != trimmed(value_of(*key, first));
    };
    if (keys.size() > 1 && std::ranges::any_of(keys, differs)) {
      throw InputError(
          fmt::format("two groups would both be named \"{}\"; take the \" / \" out of their values",
                      entry->first));
    }
    group_of[target] = is_new ? names.size() : group_of[first];
    if (is_new) names.push_back(entry->first);
  }
  return group_of;
}

/// Turns each index in an `after` into the index within its group. A name needs no change: there it
/// stands for the group's own targets.
void renumber_references(const Job& job, std::span<const std::size_t> group_of, Groups& groups) {
  const auto has_after = [](const Target& target) { return !target.rules->after.empty(); };
  if (std::ranges::none_of(job.targets, has_after)) return;
  std::vector<int> sizes(groups.jobs.size());
  std::vector<int> index_in_group;
  std::set<std::pair<std::size_t, std::string_view>> names;
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    index_in_group.push_back(sizes[group_of[target]]++);
    names.emplace(group_of[target], name_of_target(job.targets[target]));
  }
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    if (!has_after(job.targets[target])) continue;
    const std::size_t group = group_of[target];
    const auto refuse = [&](const std::string& missing) {
      refuse_target(
          job, target,
          fmt::format("after: its group, \"{}\", has no target {}", groups.names[group], missing));
    };
    for (auto& reference : groups.jobs[group].targets[index_in_group[target]].rules.edit().after) {
      if (int* const index = std::get_if<int>(&reference)) {
        if (*index < 0 || *index >= std::ssize(group_of) || group_of[*index] != group)
          refuse(std::to_string(*index));
        *index = index_in_group[*index];
      } else if (const auto& name = std::get<std::string>(reference);
                 !names.contains({group, name})) {
        refuse(fmt::format("named \"{}\"", name));
      }
    }
  }
}

/// With no depot, only deliveries carry anything. A group that has none must not be refused for a
/// capacity that was meant for the others.
void drop_idle_capacities(const Job& job, Groups& groups) {
  if (!job.depots.empty() || !has_deliveries(job)) return;
  for (Job& group : groups.jobs) {
    if (has_deliveries(group)) continue;
    group.capacity.reset();
    for (Agent& agent : group.agents) agent.capacity.reset();
  }
}

}  // namespace

Groups split_groups(const Job& job) {
  Groups groups;
  const std::vector<std::size_t> group_of =
      naming_the_source(job, [&] { return find_groups(job, groups.names); });
  Job blank = job;
  set_group_headers(blank, {});
  blank.prizes_elsewhere = has_prizes(job);
  blank.targets = std::vector<Target>();
  for (Column& column : blank.columns) column.values = std::vector<std::string>();

  groups.jobs.assign(groups.names.size(), blank);
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    Job& group = groups.jobs[group_of[target]];
    group.targets.push_back(job.targets[target]);
    for (std::size_t k = 0; k < job.columns.size(); ++k) {
      group.columns[k].values.emplace_back(value_of(job.columns[k], target));
    }
  }
  naming_the_source(job, [&] { renumber_references(job, group_of, groups); });
  drop_idle_capacities(job, groups);
  return groups;
}

}  // namespace gridtour
