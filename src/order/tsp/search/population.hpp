// A population of locally optimal tours, merged by edge assembly. A change must pay for the variety
// that it takes from the population, at a price that falls to nothing as the run goes on (after
// Maekawa and others, 1996); so the run fills whatever time or work it is given.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "order/tsp/search/edge_assembly.hpp"
#include "order/tsp/search/local_search.hpp"

namespace gridtour {

class Population {
 public:
  /// Sets a search on a first tour of its own.
  using Seeder = std::function<void(LocalSearch& search, int member)>;

  Population(const CandidateGraph& graph, const MakeImprover& make_improver, int threads);

  void add(const LocalSearch& search);
  /// Adds members until there are `size`, or the budget is spent.
  void grow(int size, const Seeder& seed, const Budget& budget);
  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }

  /// Runs until the deadline or, with none, for so many generations. Ends early if the members
  /// become alike, or one costs at most `goal`.
  void evolve(int generations, Cost goal, Random& random, const Budget& budget);
  [[nodiscard]] const Member& best() const;

 private:
  const CandidateGraph& graph_;
  std::vector<std::unique_ptr<LocalSearch>> searches_;  // One for each worker.
  std::vector<Member> members_;
};

}  // namespace gridtour
