#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <unordered_map>

#include "base/text.hpp"
#include "job/validate.hpp"

namespace gridtour {
namespace {

const Column& group_column(const Job& job) {
  std::vector<std::string_view> headers;
  for (const Column& column : job.columns) {
    if (job.group_by && folded(column.header) == folded(*job.group_by)) return column;
    headers.emplace_back(column.header);
  }
  throw InputError(fmt::format("the targets have no column \"{}\" to group by{}{}",
                               job.group_by.value_or(""), headers.empty() ? "" : "; they have ",
                               fmt::join(headers.begin(), headers.end(), ", ")));
}

std::string_view value_of(const Column& column, std::size_t target) {
  return target < column.values.size() ? column.values[target] : std::string_view();
}

}  // namespace

Groups split_groups(const Job& job) {
  const Column& key = naming_the_source(job, [&] { return std::cref(group_column(job)); });
  Job blank = job;
  blank.group_by.reset();
  blank.targets = std::vector<Target>();
  for (Column& column : blank.columns) column.values = std::vector<std::string>();

  Groups groups;
  std::vector<std::size_t> group_of(job.targets.size());
  std::unordered_map<std::string_view, std::size_t> numbers;
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    const auto [entry, is_new] = numbers.emplace(trimmed(value_of(key, target)), numbers.size());
    if (is_new) groups.names.emplace_back(entry->first);
    group_of[target] = entry->second;
  }
  groups.jobs.assign(groups.names.size(), blank);
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    Job& group = groups.jobs[group_of[target]];
    group.targets.push_back(job.targets[target]);
    for (std::size_t k = 0; k < job.columns.size(); ++k) {
      group.columns[k].values.emplace_back(value_of(job.columns[k], target));
    }
  }
  return groups;
}

}  // namespace gridtour
