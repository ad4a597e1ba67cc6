// What a plan's stops say, for those who write or check them.
#pragma once

#include <gridtour/plan.hpp>

#include <string>
#include <string_view>

namespace gridtour {

/// Whether the stop is of a kind that has a `target`.
inline bool names_a_target(const Stop& stop) {
  return stop.kind == StopKind::target || stop.kind == StopKind::delivery;
}

/// Null if the stop names none of the job's targets.
inline const Target* target_at(const Job& job, const Stop& stop) {
  const bool exists = stop.target >= 0 && stop.target < std::ssize(job.targets);
  return names_a_target(stop) && exists ? &job.targets[stop.target] : nullptr;
}

/// The location that the job gives for the stop's target or delivery; empty if there is none.
inline std::string_view location_at(const Job& job, const Stop& stop) {
  const Target* target = target_at(job, stop);
  if (target == nullptr) return "";
  const std::optional<Delivery>& to = target->rules->to;
  return stop.kind == StopKind::delivery && to ? to->location : target->location;
}

/// The order that is picked at the stop; null if there is none.
inline const std::string* order_at(const Plan& plan, const Stop& stop) {
  const bool is_listed = stop.target >= 0 && stop.target < std::ssize(plan.orders);
  if (stop.kind != StopKind::target || !is_listed) return nullptr;
  const std::optional<std::string>& order = plan.orders[stop.target];
  return order ? &*order : nullptr;
}

/// The heading that the stop's target asks for.
inline std::optional<double> own_yaw_at(const Plan& plan, const Stop& stop) {
  const bool is_listed = stop.target >= 0 && stop.target < std::ssize(plan.yaws);
  return stop.kind == StopKind::target && is_listed ? plan.yaws[stop.target] : std::nullopt;
}

}  // namespace gridtour
