#include "job/times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridtour {
namespace {

std::pair<double, std::optional<double>> given_shift(const Job& job, const Agent& agent) {
  const std::optional<Shift>& shift = agent.shift ? agent.shift : job.shift;
  if (!shift) return {0, std::nullopt};
  return {shift->from, shift->to};
}

}  // namespace

JobTimes::JobTimes(const Job& job) : job_(job) {
  if (!job.clock_times) return;
  for (const Agent& agent : job.agents) {
    const auto [from, to] = given_shift(job, agent);
    if (to && *to < from) night_ends_ = std::max(night_ends_, *to);
  }
  for (const Agent& agent : job.agents) {
    const auto [from, to] = given_shift(job, agent);
    if (!to || *to < from || *to > night_ends_) first_start_ = std::min(first_start_, from);
  }
}

Span JobTimes::shift(const Agent& agent) const {
  const auto [from, to] = given_shift(job_, agent);
  if (to && job_.clock_times && *to < from) return {from, *to + kSecondsInADay};
  return is_after_midnight(from) ? unrolled(from, to) : Span{from, to.value_or(kNever)};
}

Span JobTimes::unrolled(std::optional<double> from, std::optional<double> to) const {
  const bool begins_next_day = from && is_after_midnight(*from);
  const bool ends_next_day = to && (is_after_midnight(*to) || (begins_next_day && *to >= *from));
  return {from.value_or(0) + (begins_next_day ? kSecondsInADay : 0),
          to.value_or(kNever) + (ends_next_day ? kSecondsInADay : 0)};
}

bool is_timed(const Job& job) {
  const auto has_time = [](const auto& stay) {
    return stay.service || stay.earliest || stay.latest;
  };
  const auto target_has_time = [&](const Target& target) {
    if (!target.rules.is_set()) return false;
    const TargetRules& rules = *target.rules;
    return has_time(rules) || rules.release || rules.due || (rules.to && has_time(*rules.to));
  };
  return job.objective == Objective::finish || job.service || job.shift || job.depot_time ||
         std::ranges::any_of(job.agents, [](const Agent& own) { return own.shift.has_value(); }) ||
         std::ranges::any_of(job.targets, target_has_time);
}

std::string time_text(double seconds, bool on_clock) {
  if (!on_clock) return fmt::format("{:.10g} s", std::round(seconds * 1000) / 1000);
  const auto whole = static_cast<int>(std::fmod(std::round(seconds), kSecondsInADay));
  return fmt::format("{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace gridtour
