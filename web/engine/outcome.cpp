#include "outcome.hpp"

#include <gridtour/read.hpp>

#include <algorithm>
#include <set>

#include "io/draw/scene.hpp"
#include "io/report/figures.hpp"
#include "io/report/summary.hpp"
#include "io/report/totals.hpp"
#include "job/status.hpp"

namespace gridtour::web {
namespace {

Message headline_of(std::span<const Job> jobs, std::span<const Plan> plans) {
  io::Totals totals;
  for (std::size_t k = 0; k < plans.size(); ++k) totals.add(jobs[k], plans[k]);
  const Job& job = jobs.front();
  const bool is_optimal = totals.proved == totals.planned;
  Message headline{{"cost", io::objective_text(job, totals.cost)},
                   {"value", totals.cost},
                   {"isOptimal", is_optimal},
                   {"quality", io::quality(job, is_optimal, totals.cost, totals.bound)},
                   {"baselines", Message::array()}};
  const auto add = [&](std::string_view name, std::optional<double> cost) {
    if (!cost) return;
    headline["baselines"].push_back(
        {{"name", name}, {"value", *cost}, {"cost", io::objective_text(job, *cost)}});
  };
  // A time of day is no length to draw a bar for.
  if (const auto& others = totals.baselines; others && job.objective != Objective::finish) {
    add("single", others->single);
    add("first_come", others->first_come);
    add("given", others->given);
    add("nearest", others->nearest);
  }
  return headline;
}

Message unserved_of(std::span<const Plan> plans, const LineOf& line_of) {
  constexpr std::size_t kListed = 200;
  Message listed = Message::array();
  std::size_t count = 0;
  for (std::size_t group = 0; group < plans.size(); ++group) {
    for (const Unserved& entry : plans[group].unserved) {
      if (entry.reason == Reason::skipped || ++count > kListed) continue;
      listed.push_back({{"target", entry.target},
                        {"group", plans[group].group.value_or("")},
                        {"line", line_of(group, entry.target)},
                        {"name", entry.name},
                        {"reason", name_of(entry.reason)},
                        {"hint", marked(entry.hint)}});
    }
  }
  return {{"count", count}, {"listed", listed}};
}

/// The corners of each route and the targets at fault, in the units of a scene, if they are few.
void add_drawing(const Job& job, const Plan& plan, Message& outcome) {
  constexpr std::size_t kMostCells = 300'000;
  std::size_t cells = job.targets.size();
  for (const Route& route : plan.routes) cells += route.path.size();
  if (!job.map || cells > kMostCells) return;
  const draw::Scene scene = draw::lay_out(job, plan, {});
  for (const draw::Track& track : scene.tracks) {
    std::vector<double> line;
    std::vector<std::size_t> jumps;
    for (const Point point : track.line) line.insert(line.end(), {point.x, point.y});
    for (const draw::Jump& jump : track.jumps) jumps.push_back(jump.vertex);
    outcome["routes"].push_back({{"line", line}, {"jumps", jumps}});
  }
  for (const draw::UnroutedTarget& target : scene.unrouted) {
    if (target.kind != draw::UnroutedTarget::Kind::unserved) continue;
    outcome["failed"].push_back({target.at.x, target.at.y});
  }
}

}  // namespace

Message outcome_of(std::span<const Job> jobs, std::span<const Plan> plans, const LineOf& line_of) {
  std::set<std::string> warnings;
  for (const Plan& plan : plans) {
    for (const std::string& warning : plan.warnings) warnings.insert(marked(warning));
  }
  std::size_t stops = 0;
  for (const Job& job : jobs) stops += job.targets.size();
  Message outcome{{"stops", stops},
                  {"plans", plans.size()},
                  {"infeasible", std::ranges::count(plans, Status::infeasible, &Plan::status)},
                  {"unknown", std::ranges::count(plans, Status::unknown, &Plan::status)},
                  {"mayLeaveOut", std::ranges::any_of(plans, fails_for_targets)},
                  {"isJammed", is_jammed(jobs.front(), plans.front())},
                  {"unserved", unserved_of(plans, line_of)},
                  {"warnings", warnings},
                  {"routes", Message::array()},
                  {"failed", Message::array()}};
  if (plans.size() == 1) add_drawing(jobs.front(), plans.front(), outcome);
  if (!std::ranges::all_of(plans, is_unplanned)) {
    outcome["headline"] = headline_of(jobs, plans);
    for (const auto& [label, text] : io::summary_of(jobs, plans)) {
      outcome["summary"].push_back(Message::array({label, text}));
    }
  }
  return outcome;
}

}  // namespace gridtour::web
