#include "check/replay.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>
#include <vector>

#include "check/fault.hpp"
#include "check/legs.hpp"
#include "check/line_walk.hpp"
#include "check/path_walk.hpp"
#include "check/stop_sites.hpp"
#include "check/tick_replay.hpp"

namespace gridtour::checking {
namespace {

class RouteReplay {
 public:
  RouteReplay(const Case& given, const Reach& reach, const RuleChecks& rules, GridSearch& search)
      : job_(given.job),
        is_smooth_(given.plan.smooth),
        places_(given.places),
        rules_(rules),
        stop_sites_(given.job, places_, reach),
        legs_(given.job, places_, search),
        unit_(given.job.cell_size.value_or(1) *
              (places_.floor ? places_.floor->map().resolution() : 1)) {
    if (is_timed(job_)) times_.emplace(job_);
  }

  Outcome outcome_of(int agent, const Route& route) {
    Walked walked;
    if (times_) walked.clock.emplace(job_, *times_, agent, route);
    if (!route.path.empty()) {
      if (!places_.floor) throw Fault("it has a path, but the job has no map");
      if (is_smooth_) {
        walked.lines.emplace(*places_.floor, route, job_.cut_corners);
      } else {
        walked.path.emplace(*places_.floor, route);
      }
    }
    const AgentEnds& ends = places_.agents[agent];
    for (const auto& rule : rules_) rule->begin_route(agent, route);
    for (std::size_t index = 0; index < route.stops.size(); ++index) {
      try {
        visit(ends, route.stops[index], index, walked);
      } catch (const Fault& fault) {
        throw Fault(fmt::format("stop {}: {}", index, fault.what()));
      }
    }
    if (walked.path) {
      walked.length = walked.path->whole_length(ends);
    } else if (ends.loops && !route.stops.empty()) {
      walked.length += legs_.length(walked.last, walked.first, route.cost / unit_ - walked.length);
    }
    if (walked.lines) walked.lines->finish(ends.loops, walked.length);
    if (places_.floor) require_own_length(*places_.floor, route, unit_);
    const double cost = walked.length * unit_;
    for (const auto& rule : rules_) rule->end_route(cost);
    if (!agrees(route.cost, cost)) {
      throw Fault(fmt::format("its cost is given as {}, but it costs {}", route.cost, cost));
    }
    if (!walked.clock) return {cost};
    const Moment finish = walked.clock->walk_to(cost);
    for (const auto& rule : rules_) rule->finish(finish);
    return {cost, finish};
  }

 private:
  /// The part of a route that has been replayed.
  struct Walked {
    std::optional<PathWalk> path;
    std::optional<LineWalk> lines;  ///< In place of `path`, if that is smooth.
    std::optional<RouteClock> clock;
    double length = 0;       ///< Before `unit_`, so that whole steps add up exactly.
    std::vector<int> first;  ///< The sites where the first stop may be,
    std::vector<int> last;   ///< and the latest.
  };

  void visit(const AgentEnds& ends, const Stop& stop, std::size_t index, Walked& walked) {
    for (const auto& rule : rules_) rule->head_for(stop);
    std::vector<int> here = stop_sites_.of(stop, ends);
    if (walked.path) {
      walked.length = walked.path->length_to_stop(index, places_.sites[here.front()].cell);
    } else if (index > 0) {
      walked.length += legs_.length(walked.last, here, stop.cost_so_far / unit_ - walked.length);
    }
    if (walked.lines)
      walked.lines->walk_to_stop(index, places_.sites[here.front()].cell, walked.length);
    const double cost = walked.length * unit_;
    if (!agrees(stop.cost_so_far, cost)) {
      throw Fault(
          fmt::format("cost_so_far is {}, but it costs {} to get here", stop.cost_so_far, cost));
    }
    for (const auto& rule : rules_) rule->arrive_at(stop, cost);
    if (walked.clock) {
      const Moment arrival = walked.clock->walk_to(cost);
      const Moment departure = walked.clock->stay_at(stop);
      for (const auto& rule : rules_) rule->stay_at(stop, arrival, departure);
    }
    if (index == 0) walked.first = here;
    walked.last = std::move(here);
  }

  const Job& job_;
  bool is_smooth_;
  const Places& places_;
  const RuleChecks& rules_;
  StopSites stop_sites_;
  Legs legs_;
  double unit_;
  std::optional<JobTimes> times_;
};

}  // namespace

std::vector<Outcome> replay(const Case& given, const Reach& reach, const RuleChecks& rules,
                            GridSearch& search) {
  const std::vector<Route>& routes = given.plan.routes;
  if (routes.size() != given.job.agents.size()) {
    throw Fault(fmt::format("the number of routes is {}, and the number of agents {}",
                            routes.size(), given.job.agents.size()));
  }
  RouteReplay route_replay(given, reach, rules, search);
  std::optional<TickReplay> tick_replay;
  if (given.job.avoid) tick_replay.emplace(given, reach, rules);
  std::vector<Outcome> outcomes;
  for (int agent = 0; agent < std::ssize(routes); ++agent) {
    try {
      outcomes.push_back(tick_replay ? tick_replay->outcome_of(agent, routes[agent])
                                     : route_replay.outcome_of(agent, routes[agent]));
    } catch (const Fault& fault) {
      throw Fault(fmt::format("route {}: {}", agent, fault.what()));
    }
  }
  for (const auto& rule : rules) rule->end_plan();
  return outcomes;
}

}  // namespace gridtour::checking
