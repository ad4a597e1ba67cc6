#include "order/dead_ends/walkable.hpp"

#include <algorithm>
#include <utility>

#include "problem/hold.hpp"

namespace gridtour {
namespace {

class WalkableRoute {
 public:
  WalkableRoute(const Problem& problem, const CompiledAgent& agent)
      : problem_(problem),
        agent_(agent),
        here_(agent.start),
        end_(agent.end),
        hold_(agent.capacity) {}

  void serve(Visit visit) {
    const Load load = problem_.loads()[visit.task];
    if (!hold_.fits(load)) unload(kNone);
    if (!leads(here_, visit.node) || !leads(visit.node, end_) || !hold_.fits(load)) return;
    if ((load > 0 || !hold_.is_empty()) && depot_after(visit.node, kNone) == kNone) return;
    if (agent_.loops && visits_.empty()) end_ = visit.node;
    hold_.add(load);
    add(visit);
  }

  void unload(int preferred) {
    if (hold_.is_empty()) return;
    hold_.unload();
    add({kNone, depot_after(here_, preferred)});
  }

  Itinerary finish() {
    unload(kNone);
    return std::move(visits_);
  }

 private:
  [[nodiscard]] bool leads(int from, int to) const {
    return from == kNone || to == kNone ||
           problem_.condensation().leads(problem_.component(from), problem_.component(to));
  }

  [[nodiscard]] int depot_after(int node, int preferred) const {
    const auto suits = [&](int depot) { return leads(node, depot) && leads(depot, end_); };
    if (preferred != kNone && suits(preferred)) return preferred;
    const auto found = std::ranges::find_if(problem_.depots(), suits);
    return found == problem_.depots().end() ? kNone : *found;
  }

  void add(Visit visit) {
    visits_.push_back(visit);
    here_ = visit.node;
  }

  const Problem& problem_;
  const CompiledAgent& agent_;
  int here_;
  int end_;
  Hold hold_;
  Itinerary visits_;
};

}  // namespace

void keep_walkable(const Problem& problem, Itineraries& plan) {
  for (std::size_t agent = 0; agent < plan.size(); ++agent) {
    WalkableRoute route(problem, problem.agents()[agent]);
    for (const Visit& visit : plan[agent]) {
      visit.task == kNone ? route.unload(visit.node) : route.serve(visit);
    }
    plan[agent] = route.finish();
  }
}

}  // namespace gridtour
