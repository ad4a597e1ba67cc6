#include "planner/avoid.hpp"

#include <algorithm>
#include <utility>

#include "motion/errands.hpp"
#include "motion/routes.hpp"
#include "motion/traffic/traffic.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

/// Moves a task from one agent to another, where that pays once their waits are counted.
class Reassigner {
 public:
  Reassigner(const Context& context, const traffic::TrafficFloor& floor, const Errands& errands,
             Itineraries& itineraries, std::uint64_t seed)
      : context_(context),
        floor_(floor),
        errands_(errands),
        itineraries_(itineraries),
        random_(seed, 1) {}

  void relieve(int agent, traffic::Traffic& traffic, bool balances) {
    const Problem& problem = context_.problem();
    const int other = random_.below(std::ssize(itineraries_));
    if (other == agent || itineraries_[agent].empty()) return;
    std::array routes{itineraries_[agent], itineraries_[other]};
    const auto moved = routes[0].begin() + random_.below(std::ssize(routes[0]));
    const Visit visit = *moved;
    if (visit.task == kNone || !problem.ties().is_free(visit.task) ||
        problem.regions()[visit.node] != problem.agents()[other].region) {
      return;
    }
    routes[0].erase(moved);
    routes[1].insert(routes[1].begin() + cheapest_position(traffic.errands()[other], visit), visit);
    std::array errands{errands_.of(agent, routes[0]), errands_.of(other, routes[1])};
    const int giver = floor_.least_ticks(errands[0]) - errands[0].unpaid;
    const int taker = floor_.least_ticks(errands[1]) - errands[1].unpaid;
    if (balances ? taker >= traffic.value_of(agent)
                 : giver + taker >= traffic.value_of(agent) + traffic.value_of(other)) {
      return;
    }
    const auto exchange = [&] {
      std::swap(itineraries_[agent], routes[0]);
      std::swap(itineraries_[other], routes[1]);
    };
    exchange();
    // No rule under `avoid` depends on a leg's length.
    const bool is_allowed =
        evaluate(problem, itineraries_, [](int /*from*/, int /*to*/) { return 0; }).fault.empty();
    if (!is_allowed || !traffic.reassign({agent, other}, std::move(errands))) exchange();
  }

 private:
  [[nodiscard]] std::ptrdiff_t cheapest_position(const traffic::Errand& errand, Visit visit) const {
    const int cell = errands_.cell_of(visit.node);
    std::pair<int, std::ptrdiff_t> best(traffic::kForever, 0);
    for (std::ptrdiff_t k = 0; k < std::ssize(errand.calls); ++k) {
      const int from = errand.calls[k].cell;
      const int to = k + 1 < std::ssize(errand.calls) ? errand.calls[k + 1].cell : errand.end;
      const int onward =
          to == kNone ? 0 : floor_.distances_to(to)[cell] - floor_.distances_to(to)[from];
      best = std::min(best, {floor_.distances_to(cell)[from] + onward, k});
    }
    return best.second;
  }

  const Context& context_;
  const traffic::TrafficFloor& floor_;
  const Errands& errands_;
  Itineraries& itineraries_;
  Random random_;
};

std::int64_t unhindered_value(const traffic::TrafficFloor& floor,
                              std::span<const traffic::Errand> errands, bool balances) {
  std::int64_t value = 0;
  for (const traffic::Errand& errand : errands) {
    const std::int64_t own = floor.least_ticks(errand) - errand.unpaid;
    value = balances ? std::max(value, own) : value + own;
  }
  return value;
}

}  // namespace

TimedRoutes avoid_each_other(const Context& context, Itineraries& itineraries, bool reassigns,
                             const Budget& budget) {
  const Problem& problem = context.problem();
  const bool balances =
      problem.objective() == Objective::longest || problem.objective() == Objective::finish;
  traffic::TrafficFloor floor(*context.grid(), context.compiled().map.value());
  const Errands errands(context, floor);
  std::vector<traffic::Errand> firsts;
  for (int agent = 0; agent < std::ssize(itineraries); ++agent)
    firsts.push_back(errands.of(agent, itineraries[agent]));
  floor.measure(firsts, *budget.workers);
  TimedRoutes result{.unhindered = unhindered_value(floor, firsts, balances)};
  traffic::Traffic traffic(floor, std::move(firsts), balances, budget.seed);
  if (!traffic.find_first_paths(budget)) return {{}, traffic.jammed(), traffic.is_hopeless()};

  // Under `agents`, a move could put one more to work.
  reassigns = reassigns && problem.tasks() > 0 && problem.objective() != Objective::agents;
  Reassigner reassigner(context, floor, errands, itineraries, budget.seed);
  const double most_work = effort::usual_traffic_work(std::ssize(itineraries));
  for (double turns = 0; !budget.spent(); ++turns) {
    if (!budget.deadline && static_cast<double>(traffic.work()) + 20 * turns > most_work) break;
    budget.report();
    const int agent = traffic.pick_delayed();
    if (agent == kNone) break;
    traffic.replan_around(agent);
    for (int k = 0; reassigns && k < effort::kReassignmentsForAReplanning; ++k) {
      reassigner.relieve(agent, traffic, balances);
    }
  }
  result.routes = list_stops(context, itineraries);
  for (int agent = 0; agent < std::ssize(itineraries); ++agent) {
    errands.retime(agent, traffic.errands()[agent], traffic.paths()[agent], result.routes[agent]);
  }
  return result;
}

}  // namespace gridtour
