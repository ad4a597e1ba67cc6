#include "check/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "check/fault.hpp"
#include "check/legs.hpp"
#include "check/path_walk.hpp"
#include "check/stop_sites.hpp"

namespace gridtour::checking {
namespace {

class RouteReplay {
 public:
  RouteReplay(const Case& given, const Reach& reach, const RuleChecks& rules, GridSearch& search)
      : places_(given.places),
        rules_(rules),
        stop_sites_(given.job, places_, reach),
        legs_(given.job, places_, search),
        unit_(given.job.cell_size.value_or(1) *
              (places_.floor ? places_.floor->map().resolution() : 1)) {}

  double cost_of(int agent, const Route& route) {
    Walked walked;
    if (!route.path.empty()) {
      if (!places_.floor) throw Fault("it has a path, but the job has no map");
      walked.path.emplace(*places_.floor, route);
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
    const double cost = walked.length * unit_;
    for (const auto& rule : rules_) rule->end_route(cost);
    if (!agrees(route.cost, cost)) {
      throw Fault(fmt::format("its cost is given as {}, but it costs {}", route.cost, cost));
    }
    return cost;
  }

 private:
  /// The part of a route that has been replayed.
  struct Walked {
    std::optional<PathWalk> path;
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
    const double cost = walked.length * unit_;
    if (!agrees(stop.cost_so_far, cost)) {
      throw Fault(
          fmt::format("cost_so_far is {}, but it costs {} to get here", stop.cost_so_far, cost));
    }
    for (const auto& rule : rules_) rule->arrive_at(stop, cost);
    if (index == 0) walked.first = here;
    walked.last = std::move(here);
  }

  const Places& places_;
  const RuleChecks& rules_;
  StopSites stop_sites_;
  Legs legs_;
  double unit_;
};

}  // namespace

double replay(const Case& given, const Reach& reach, const RuleChecks& rules, GridSearch& search) {
  const std::vector<Route>& routes = given.plan.routes;
  if (routes.size() != given.job.agents.size()) {
    throw Fault(fmt::format("the number of routes is {}, and the number of agents {}",
                            routes.size(), given.job.agents.size()));
  }
  RouteReplay route_replay(given, reach, rules, search);
  double cost = 0;
  for (int agent = 0; agent < std::ssize(routes); ++agent) {
    try {
      const double own = route_replay.cost_of(agent, routes[agent]);
      cost = given.job.objective == Objective::longest ? std::max(cost, own) : cost + own;
    } catch (const Fault& fault) {
      throw Fault(fmt::format("route {}: {}", agent, fault.what()));
    }
  }
  for (const auto& rule : rules) rule->end_plan();
  return cost;
}

}  // namespace gridtour::checking
