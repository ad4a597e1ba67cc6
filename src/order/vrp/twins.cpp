#include "order/vrp/twins.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gridtour {

Twins::Twins(const Problem& problem) : next_twins_(problem.tasks(), kNone) {
  std::map<std::vector<int>, int> lasts;
  for (int task = 0; task < problem.tasks(); ++task) {
    if (problem.loads()[task] == 0) {
      std::vector<int> places(problem.places(task).begin(), problem.places(task).end());
      std::ranges::sort(places);
      const auto [last, is_new] = lasts.emplace(std::move(places), task);
      if (!is_new) {
        next_twins_[std::exchange(last->second, task)] = task;
        continue;
      }
    }
    kept_.push_back(task);
  }
}

void Twins::restore(Itineraries& itineraries) const {
  for (Itinerary& itinerary : itineraries) {
    Itinerary whole;
    for (const Visit& visit : itinerary) {
      if (visit.task == kNone) {
        whole.push_back(visit);
        continue;
      }
      for (int task = kept_[visit.task]; task != kNone; task = next_twins_[task]) {
        whole.push_back({task, visit.node});
      }
    }
    itinerary = std::move(whole);
  }
}

}  // namespace gridtour
