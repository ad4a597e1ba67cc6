#include "io/report/omissions.hpp"

#include <gridtour/read.hpp>

#include <algorithm>
#include <set>

#include "io/text/wording.hpp"
#include "job/precedence.hpp"
#include "job/status.hpp"

namespace gridtour::io {

std::string_view Omission::order() const {
  return given != nullptr && given->rules->order ? *given->rules->order : std::string_view();
}

std::vector<Omission> omissions_of(const Job& job, const Plan& plan) {
  std::vector<Omission> omissions;
  std::vector<bool> is_listed(job.targets.size());
  for (const Unserved& entry : plan.unserved) {
    const bool exists = entry.target >= 0 && entry.target < std::ssize(job.targets);
    if (exists) is_listed[entry.target] = true;
    omissions.push_back({entry.target, entry.name, name_of(entry.reason), entry.hint,
                         exists ? &job.targets[entry.target] : nullptr});
  }
  for (int index = 0; is_unplanned(plan) && index < std::ssize(job.targets); ++index) {
    const Target& target = job.targets[index];
    if (!is_listed[index])
      omissions.push_back({index, name_of_target(target), "no plan", "", &target});
  }
  std::ranges::stable_sort(omissions, {}, &Omission::target);
  return omissions;
}

std::string omissions_phrase(std::span<const Job> jobs, std::span<const Plan> plans) {
  std::size_t targets = 0;
  std::set<std::string_view> orders;
  for (std::size_t group = 0; group < plans.size(); ++group) {
    for (const Omission& omission : omissions_of(jobs[group], plans[group])) {
      ++targets;
      if (!omission.order().empty()) orders.insert(omission.order());
    }
  }
  if (targets == 0) return "";
  return counted(targets, "target") +
         (orders.empty() ? "" : " in " + counted(orders.size(), "order"));
}

}  // namespace gridtour::io
