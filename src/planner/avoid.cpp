#include "planner/avoid.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "motion/errands.hpp"
#include "motion/routes.hpp"
#include "motion/traffic/traffic.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

/// No rule under `avoid` depends on a leg's length.
bool keeps_rules(const Problem& problem, const Itineraries& itineraries) {
  return evaluate(problem, itineraries, [](int /*from*/, int /*to*/) { return 0; }).fault.empty();
}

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
    if (!keeps_rules(problem, itineraries_) ||
        !traffic.reassign({agent, other}, std::move(errands)))
      exchange();
  }

  /// The order was chosen by length, but a wait for an earliest time counts too.
  void reorder(int agent, traffic::Errand& errand, double work, const Budget& budget) {
    Itinerary& visits = itineraries_[agent];
    const auto size = static_cast<double>(visits.size());
    const auto waits = [](const traffic::Call& call) { return call.earliest > 0; };
    if (size < 2 || std::ranges::none_of(errand.calls, waits)) return;
    int least = floor_.least_ticks(errand);
    const auto tries = static_cast<std::int64_t>(std::min(20 * size * size, work / size));
    for (std::int64_t turn = 0; turn < tries && !budget.spent(); ++turn) {
      const Itinerary before = visits;
      const auto moved = visits.begin() + random_.below(std::ssize(visits));
      const Visit visit = *moved;
      visits.erase(moved);
      visits.insert(visits.begin() + random_.below(std::ssize(before)), visit);
      traffic::Errand other = errands_.of(agent, visits);
      const int ticks = floor_.least_ticks(other);
      if (ticks < least && keeps_rules(context_.problem(), itineraries_)) {
        least = ticks;
        errand = std::move(other);
      } else {
        visits = before;
      }
    }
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

void require_room_for_ticks(const traffic::TrafficFloor& floor,
                            std::span<const traffic::Errand> errands) {
  std::int64_t in_all = 0;
  for (const traffic::Errand& errand : errands) {
    const int ticks = floor.least_ticks(errand);
    if (ticks < limits::kTicks && (in_all += ticks) <= limits::kPathCells / 4) continue;
    throw InputError(
        fmt::format("with `avoid`, the routes are past the limit of {} ticks each, and {} in all",
                    limits::kTicks, limits::kPathCells / 4));
  }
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
  firsts.reserve(itineraries.size());
  for (int agent = 0; agent < std::ssize(itineraries); ++agent)
    firsts.push_back(errands.of(agent, itineraries[agent]));
  floor.measure(firsts, budget);
  require_room_for_ticks(floor, firsts);
  Reassigner reassigner(context, floor, errands, itineraries, budget.seed);
  for (int agent = 0; reassigns && agent < std::ssize(firsts); ++agent) {
    const auto agents = static_cast<double>(firsts.size());
    reassigner.reorder(agent, firsts[agent], effort::kMostReorderingWork / agents,
                       budget.share(0.3 / agents));
  }
  TimedRoutes result{.unhindered = unhindered_value(floor, firsts, balances)};
  traffic::Traffic traffic(floor, std::move(firsts), balances, budget.seed);
  if (!traffic.find_first_paths(budget)) return {{}, traffic.jammed(), traffic.is_hopeless()};

  // Under `agents`, a move could put one more to work.
  reassigns = reassigns && problem.tasks() > 0 && problem.objective() != Objective::agents;
  const double most_work = effort::usual_traffic_work(std::ssize(itineraries));
  for (double turns = 0; !budget.spent(); ++turns) {
    if (!budget.deadline && static_cast<double>(traffic.work()) + 20 * turns > most_work) break;
    budget.report();
    const int agent = traffic.pick_delayed();
    if (agent == kNone) break;
    if (balances && problem.tasks() == 0 && traffic.worst_value() == result.unhindered) break;
    traffic.replan_around(agent);
    for (int k = 0; reassigns && k < effort::kReassignmentsForAReplanning && !budget.spent(); ++k) {
      reassigner.relieve(agent, traffic, balances);
    }
  }
  // What the searches return is not taken on trust.
  if (traffic.has_conflict() || !keeps_rules(problem, itineraries)) {
    throw std::logic_error("the timed routes conflict, or break a rule");
  }
  result.routes = list_stops(context, itineraries);
  for (int agent = 0; agent < std::ssize(itineraries); ++agent) {
    errands.retime(agent, traffic.errands()[agent], traffic.paths()[agent], result.routes[agent]);
  }
  return result;
}

}  // namespace gridtour
