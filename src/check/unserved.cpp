#include "check/unserved.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "check/fault.hpp"
#include "job/precedence.hpp"
#include "job/status.hpp"

namespace gridtour::checking {
namespace {

[[noreturn]] void refuse_listing(int target) {
  throw Fault(fmt::format(
      "target {} is listed as unserved, but it can be served, does not exist, or is listed twice",
      target));
}

/// An optional target is `skipped` whatever the cause, but for a name that the map lacks.
bool may_be_skipped(const Job& job, int target, std::span<const Reason> causes) {
  const auto is_misnamed = [](Reason cause) { return cause == Reason::unknown_name; };
  return prize_of(job, job.targets[target]) &&
         (causes.empty() || !std::ranges::all_of(causes, is_misnamed));
}

/// `causes` is empty if the target could be served alone.
void require_reason(const Job& job, const Unserved& entry, std::span<const Reason> causes,
                    bool may_not_fit) {
  const bool is_optional = prize_of(job, job.targets[entry.target]).has_value();
  if (entry.reason == Reason::skipped) {
    if (may_be_skipped(job, entry.target, causes)) return;
    if (!is_optional)
      throw Fault(
          fmt::format("target {} is skipped, but has no prize{}", entry.target, kSameOptions));
  } else if (is_optional && entry.reason != Reason::unknown_name) {
    throw Fault(
        fmt::format("target {} has a prize, so its reason must be 'skipped'", entry.target));
  } else if (causes.empty()) {
    if (entry.reason != Reason::does_not_fit) refuse_listing(entry.target);
    if (may_not_fit) return;
    throw Fault(fmt::format(
        "target {} is said not to fit, but no one-way floor or rule shuts it out", entry.target));
  }
  if (std::ranges::count(causes, entry.reason) == 0) {
    throw Fault(fmt::format("target {} is unserved, but for another reason", entry.target));
  }
}

}  // namespace

Missing require_unserved(const Job& job, const Plan& plan, const Reach& reach) {
  std::map<int, std::span<const Reason>> unlisted;
  for (const Unservable& entry : reach.unservable) unlisted.emplace(entry.target, entry.reasons);
  std::vector<bool> is_listed(job.targets.size());
  Missing missing;
  for (const Unserved& entry : plan.unserved) {
    if (entry.target < 0 || entry.target >= std::ssize(is_listed) || is_listed[entry.target]) {
      refuse_listing(entry.target);
    }
    is_listed[entry.target] = true;
    const auto found = unlisted.extract(entry.target);
    require_reason(job, entry, found ? found.mapped() : std::span<const Reason>(),
                   reach.may_not_fit);
    if (entry.reason != Reason::skipped) ++(found ? missing.unservable : missing.misfits);
  }
  for (const auto& [target, causes] : unlisted) {
    // A plan with no routes need not name those that it may skip, or that only routing shuts out.
    const bool is_misfit = std::ranges::count(causes, Reason::does_not_fit) > 0;
    if (is_unplanned(plan) && (is_misfit || may_be_skipped(job, target, causes))) continue;
    throw Fault(fmt::format("target {} cannot be served, and is not listed as unserved", target));
  }
  return missing;
}

}  // namespace gridtour::checking
