#include "io/draw/words.hpp"

#include <fmt/format.h>
#include <gridtour/read.hpp>

#include <algorithm>
#include <cmath>

#include "io/report/figures.hpp"
#include "io/text/wording.hpp"
#include "job/precedence.hpp"
#include "job/status.hpp"
#include "job/stops.hpp"

namespace gridtour::draw {
namespace {

std::string time_notes(const Job& job, const Stays& stays, const Stop& stop) {
  const auto clock = [&](double time) {
    constexpr double kTenths = 10;
    return time_text(job.clock_times ? time : std::round(time * kTenths) / kTenths,
                     job.clock_times);
  };
  std::string text = ", arrives " + clock(stop.seconds);
  if (const double wait = stays.seconds_waited(stop); wait > 0)
    text += ", waits " + io::duration(wait);
  if (stop.leaves > stop.seconds) text += ", leaves " + clock(stop.leaves);
  const auto add_span = [&](Span span, std::string_view from, std::string_view to) {
    if (span.from > 0) text += fmt::format(", {} {}", from, clock(span.from));
    if (span.to < kNever) text += fmt::format(", {} {}", to, clock(span.to));
  };
  add_span(stays.window(stop), "opens", "closes");
  if (const Target* target = target_at(job, stop))
    add_span(stays.times().trip_window(*target->rules), "released", "due");
  return text;
}

std::string cost_phrase(const Job& job, const Plan& plan, double cost) {
  if (job.objective == Objective::finish) return "Finish " + time_text(cost, job.clock_times);
  if (job.objective == Objective::prize) return "Prizes left " + figure(cost);
  if (job.objective == Objective::agents) {
    const auto is_busy = [](const Route& route) {
      return std::ranges::any_of(route.stops, names_a_target);
    };
    return fmt::format("{} used, cost {}",
                       counted(std::ranges::count_if(plan.routes, is_busy), "agent"),
                       cost_figure(job, cost));
  }
  const bool longest = job.objective == Objective::longest && plan.routes.size() > 1;
  return fmt::format("{} {}", longest ? "Longest route" : "Cost", cost_figure(job, cost));
}

}  // namespace

std::string figure(double value) { return io::amount(value); }

std::string cost_figure(const Job& job, double cost) { return io::length_text(job, cost); }

std::string target_label(int target, const std::string& name) {
  return name.empty() ? fmt::format("target {}", target) : name;
}

std::string unserved_label(const Unserved& unserved) {
  return fmt::format("{}: {}", target_label(unserved.target, unserved.name),
                     name_of(unserved.reason));
}

std::string rule_notes(const Job& job, const Stays& stays, const Plan& plan, const Stop& stop) {
  std::string text = plan.timed ? time_notes(job, stays, stop) : "";
  if (job.avoid) text += fmt::format(", tick {}", stop.step);
  const Target* target = target_at(job, stop);
  if (target == nullptr || stop.kind != StopKind::target) return text;
  if (const auto& rank = target->rules->rank) text += fmt::format(", rank {}", *rank);
  if (const auto& yaw = target->rules->yaw) text += fmt::format(", yaw {:.3g}", *yaw);
  if (const auto prize = prize_of(job, *target)) text += ", prize " + figure(*prize);
  if (const std::string* order = order_at(plan, stop))
    text += fmt::format(", order {} in tote {}", *order, stop.tote);
  return text;
}

std::string headline(const Job& job, const Plan& plan) {
  std::string text = plan.group ? *plan.group + ": " : "";
  if (!plan.cost) return text + (plan.status == Status::unknown ? "No plan found" : "No plan");
  text += cost_phrase(job, plan, *plan.cost);
  if (plan.status == Status::optimal) return text + ", optimal";
  const double bound = plan.lower_bound.value_or(0);
  return bound > 0 ? text + ", " + bound_phrase(job, *plan.cost, bound) : text;
}

std::string details(const Job& job, const Plan& plan) {
  std::size_t targets = 0;
  std::size_t trips = 0;
  bool pathless = false;
  for (const Route& route : plan.routes) {
    pathless = pathless || route.path.empty();
    for (const Stop& stop : route.stops) {
      targets += stop.kind == StopKind::target ? 1 : 0;
      trips += stop.kind == StopKind::depot ? 1 : 0;
    }
  }
  std::string text = counted(plan.cost ? targets : job.targets.size(), "target");
  if (plan.routes.size() > 1) text += ", " + counted(plan.routes.size(), "agent");
  if (trips > 0) text += ", " + counted(trips, "trip");
  const auto skipped = std::ranges::count(plan.unserved, Reason::skipped, &Unserved::reason);
  const auto unserved = std::ssize(plan.unserved) - skipped;
  if (skipped > 0) text += fmt::format(", {} skipped", skipped);
  if (unserved > 0) text += fmt::format(", {} unserved", unserved);
  if (job.matrix) text += ". A matrix has no positions: the stops are set out in order";
  if (job.map && pathless) text += ". The plan has no path: legs are drawn straight";
  return text;
}

std::string why_no_plan(const Job& job, const Plan& plan) {
  if (plan.cost) return "";
  const bool can_skip = !job.allow_unserved && fails_for_targets(plan);
  std::string text = can_skip ? "No plan serves every target." : "No plan exists.";
  if (plan.status == Status::unknown) text = "No plan was found, though one may exist.";
  if (is_jammed(job, plan)) text += " The agents block each other.";
  if (can_skip) text += plain_message(" The option `allow_unserved` plans the rest.");
  return text;
}

}  // namespace gridtour::draw
