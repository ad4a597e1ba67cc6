#include "order/gtsp/set_problem.hpp"

#include <algorithm>
#include <utility>

namespace gridtour::gtsp {

SetProblem::SetProblem(CostMatrix costs, std::vector<int> starts)
    : costs_(std::move(costs)), starts_(std::move(starts)), near_(starts_.back()) {
  constexpr int kNearSets = 10;
  for (int set = 0; set < sets(); ++set) sets_of_.resize(end(set), set);
  std::vector<std::pair<Cost, int>> nearest;
  for (int place = 0; place < places(); ++place) {
    const Cost* row = costs_.row(place);
    nearest.clear();
    for (int set = 0; set < sets(); ++set) {
      const Cost* least = std::min_element(row + first(set), row + end(set));
      if (set != set_of(place)) nearest.emplace_back(*least, least - row);
    }
    const auto last = nearest.begin() + std::min(kNearSets, sets() - 1);
    std::ranges::partial_sort(nearest, last);
    for (auto entry = nearest.begin(); entry != last; ++entry)
      near_[place].push_back(entry->second);
  }
}

}  // namespace gridtour::gtsp
