#include "order/vrp/twins.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gridtour {

Twins::Twins(Problem& problem) {
  const Problem whole = problem;
  problem.loads.clear();
  problem.place_nodes.clear();
  problem.place_starts.assign(1, 0);
  std::map<std::vector<int>, int> firsts;
  for (int task = 0; task < whole.tasks(); ++task) {
    if (whole.loads[task] == 0) {
      std::vector<int> places(whole.places(task).begin(), whole.places(task).end());
      std::ranges::sort(places);
      const auto [first, is_new] = firsts.emplace(std::move(places), problem.tasks());
      if (!is_new) {
        tasks_[first->second].push_back(task);
        continue;
      }
    }
    problem.add_task(whole.places(task), whole.loads[task]);
    tasks_.push_back({task});
  }
}

void Twins::restore(std::vector<Itinerary>& itineraries) const {
  for (Itinerary& itinerary : itineraries) {
    Itinerary whole;
    for (const Visit& visit : itinerary) {
      if (visit.task == kNone) {
        whole.push_back(visit);
        continue;
      }
      for (const int task : tasks_[visit.task]) whole.push_back({task, visit.node});
    }
    itinerary = std::move(whole);
  }
}

}  // namespace gridtour
