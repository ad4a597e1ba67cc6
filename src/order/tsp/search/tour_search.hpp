// The tour search as a whole: a first tour and its descent; then a population where there is time
// for one, and kicks. Time and memory are about linear in the nodes; practical to ten million.
#pragma once

#include <cstdint>
#include <vector>

#include "order/tsp/search/local_search.hpp"

namespace gridtour {

class TourSearch {
 public:
  /// Finds a locally optimal tour of at least eight nodes.
  TourSearch(CandidateGraph graph, const NeighbourLists& neighbours, MakeImprover make_improver,
             const Budget& budget);

  /// Descends from another tour, and keeps the better.
  void consider(std::vector<int> tour, const Budget& budget);

  /// How much to do where there is no deadline; with one, it does all that there is time for.
  struct Amount {
    int members = 0;
    int generations = 0;
    std::int64_t kick_work = 0;
  };
  /// Ends early once the cost is at most `goal`.
  void improve(Amount amount, Cost goal, const Budget& budget);

  [[nodiscard]] std::vector<int> tour() const { return search_.tour(); }
  [[nodiscard]] Cost bridge_cost() const { return graph_.bridge_cost; }
  [[nodiscard]] Cost cost() const { return search_.cost(); }

 private:
  [[nodiscard]] int affordable_members(const Budget& budget) const;
  void recombine(const Amount& amount, Cost goal, const Budget& budget);

  CandidateGraph graph_;
  const NeighbourLists& neighbours_;
  MakeImprover make_improver_;
  LocalSearch search_;
  Random random_;
  bool is_crowded_ = false;  // So many exchanges tie, as in a maze, that each descent is slow.
  double seconds_for_a_tour_ = 0;
};

}  // namespace gridtour
