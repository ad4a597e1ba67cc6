#include "order/vrp/search/relieve.hpp"

#include "problem/hold.hpp"

namespace gridtour::vrp {

void relieve_overloads(const Problem& problem, std::span<const Surroundings> around,
                       Itineraries& plan) {
  for (std::size_t agent = 0; agent < plan.size(); ++agent) {
    const Load capacity = problem.agents()[agent].capacity;
    if (capacity == kUnlimited) continue;
    Itinerary relieved;
    Hold hold(capacity);
    for (const Visit& visit : plan[agent]) {
      if (visit.task == kNone) {
        hold.unload();
      } else {
        if (!hold.fits(problem.loads()[visit.task])) {
          relieved.push_back({kNone, around[relieved.back().node].depot});
          hold.unload();
        }
        hold.add(problem.loads()[visit.task]);
      }
      relieved.push_back(visit);
    }
    plan[agent] = std::move(relieved);
  }
}

}  // namespace gridtour::vrp
