#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "problem/finder.hpp"

namespace gridtour {

/// Searches from each node that is asked about, only as far as the answer. It takes a `Flood`
/// and `Stops`, or a `NetworkSearch` and a `StopNetwork`.
template <class Search, class Places>
class GridFinder final : public Finder {
 public:
  GridFinder(std::shared_ptr<Search> search, const Places& stops, std::vector<int> ranks)
      : stops_(stops),
        ranks_(std::move(ranks)),
        loads_(ranks_.size(), kNothing),
        times_asked_(ranks_.size()),
        search_(std::move(search)) {}

  void set_load(int node, Load lightest) override;
  Neighbour nearest(int from, Load room) override;
  Cost distance(int from, int to) override;

 private:
  /// For a node that agents come back to, such as a depot: all nodes, nearest first.
  struct Ranking {
    std::vector<Neighbour> nodes;
    std::size_t emptied = 0;  // Nothing waits at so many of the first.
  };

  Ranking* ranking_of(int from);

  const Places& stops_;
  std::vector<int> ranks_;
  std::vector<Load> loads_;
  std::vector<std::uint8_t> times_asked_;
  std::map<int, Ranking> rankings_;
  std::shared_ptr<Search> search_;
  Neighbour measured_{kNone, 0};  // The search's source and radius, if `distance` ran it last.
};

template <class Search, class Places>
void GridFinder<Search, Places>::set_load(int node, Load lightest) {
  if (std::exchange(loads_[node], lightest) != kNothing) return;
  for (auto& entry : rankings_) entry.second.emptied = 0;
}

template <class Search, class Places>
auto GridFinder<Search, Places>::ranking_of(int from) -> Ranking* {
  constexpr std::uint8_t kOften = 8;
  constexpr std::size_t kMostRankings = 16;
  if (times_asked_[from] < kOften) {
    ++times_asked_[from];
    return nullptr;
  }
  if (const auto known = rankings_.find(from); known != rankings_.end()) return &known->second;
  if (rankings_.size() == kMostRankings) return nullptr;
  Ranking& ranking = rankings_[from];
  search_->from(stops_.spots()[from], [&](int spot, Cost cost) {
    if (const int node = stops_.node_at(spot); node != kNone) ranking.nodes.push_back({node, cost});
    return true;
  });
  std::ranges::sort(ranking.nodes, {},
                    [&](const Neighbour& near) { return std::pair(near.cost, ranks_[near.node]); });
  return &ranking;
}

template <class Search, class Places>
Neighbour GridFinder<Search, Places>::nearest(int from, Load room) {
  if (loads_[from] <= room) return {from, 0};
  measured_.node = kNone;
  Neighbour best{kNone, kUnreachable};
  if (Ranking* ranking = ranking_of(from)) {
    for (std::size_t k = ranking->emptied; k < ranking->nodes.size(); ++k) {
      const Load load = loads_[ranking->nodes[k].node];
      if (load <= room) return ranking->nodes[k];
      if (load == kNothing && k == ranking->emptied) ++ranking->emptied;
    }
    return best;
  }
  search_->from(stops_.spots()[from], [&](int spot, Cost cost) {
    const int node = stops_.node_at(spot);
    if (node != kNone && loads_[node] <= room &&
        (cost < best.cost || (cost == best.cost && ranks_[node] < ranks_[best.node]))) {
      best = {node, cost};
    }
    return cost < best.cost + search_->disorder();
  });
  return best;
}

template <class Search, class Places>
Cost GridFinder<Search, Places>::distance(int from, int to) {
  const int goal = stops_.spots()[to];
  if (measured_.node == from && search_->cost(goal) <= measured_.cost) return search_->cost(goal);
  // A little past the goal, since the next question is often about a cell beside it.
  search_->from(stops_.spots()[from], [&](int /*spot*/, Cost cost) {
    measured_ = {from, cost};
    return cost - cost / 8 <= search_->cost(goal);
  });
  return search_->cost(goal);
}

}  // namespace gridtour
