#include "order/gtsp/set_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "order/gtsp/set_crossover.hpp"

namespace gridtour::gtsp {
namespace {

/// The sets in random order, each where it adds least.
SetTour random_tour(const SetProblem& problem, SetImprover& improver, Random& random) {
  const CostMatrix& costs = problem.costs();
  std::vector<int> sets(problem.sets());
  std::iota(sets.begin(), sets.end(), 0);
  random.shuffle(sets);
  std::vector<int> places{problem.first(sets[0]) +
                          random.below(problem.end(sets[0]) - problem.first(sets[0]))};
  std::vector<Cost> legs{0};  // To each place.
  for (const int set : std::span(sets).subspan(1)) {
    Neighbour best{kNone, kUnreachable};
    int position = 0;
    for (int place = problem.first(set); place < problem.end(set); ++place) {
      const Cost* row = costs.row(place);
      for (int k = 0, previous = places.back(); k < std::ssize(places); previous = places[k++]) {
        const Cost added = row[previous] + row[places[k]] - legs[k];
        if (added >= best.cost) continue;
        best = {place, added};
        position = k;
      }
    }
    legs[position] = costs(best.node, places[position]);
    legs.insert(legs.begin() + position,
                costs(best.node, position > 0 ? places[position - 1] : places.back()));
    places.insert(places.begin() + position, best.node);
  }
  return improver.improved(std::move(places), sets);
}

/// How many tours hold each edge between sets.
class EdgeCounts {
 public:
  explicit EdgeCounts(int sets) : sets_(sets), counts_(static_cast<std::size_t>(sets) * sets) {}

  void count(const SetLinks& links, int change) {
    for (int set = 0; set < sets_; ++set) {
      for (const int other : links[set]) counts_[index(set, other)] += change;
    }
  }

  /// Of the edges' entropy, up to a factor, if one tour took the other's place.
  [[nodiscard]] double loss(const SetLinks& old, const SetLinks& added) const {
    const auto weight = [](int count) { return count == 0 ? 0 : count * std::log(count); };
    double loss = 0;
    const auto add_differing = [&](const SetLinks& own, const SetLinks& others, int change) {
      for (int set = 0; set < sets_; ++set) {
        for (const int other : own[set]) {
          if (other < set || other == others[set][0] || other == others[set][1]) continue;
          const int count = counts_[index(set, other)];
          loss += weight(count + change) - weight(count);
        }
      }
    };
    add_differing(old, added, -1);
    add_differing(added, old, 1);
    return loss;
  }

 private:
  [[nodiscard]] std::size_t index(int a, int b) const {
    return static_cast<std::size_t>(a) * sets_ + b;
  }

  int sets_;
  std::vector<int> counts_;
};

/// The child that gains most for its loss of variety; kNone if none gains.
int fittest(const SetProblem& problem, const SetTour& parent, const std::vector<SetTour>& children,
            const EdgeCounts& counts) {
  constexpr double kNoLoss = 1e-6;
  const SetLinks links = links_of(problem, parent);
  std::pair best(0.0, kNone);
  for (int k = 0; k < std::ssize(children); ++k) {
    if (children[k].cost >= parent.cost) continue;
    const double loss = std::max(kNoLoss, counts.loss(links, links_of(problem, children[k])));
    best = std::max(best, {static_cast<double>(parent.cost - children[k].cost) / loss, k});
  }
  return best.second;
}

}  // namespace

SetTour evolve(const SetProblem& problem, int population, Cost goal, const Budget& budget) {
  constexpr int kChildren = 10;
  constexpr int kIdleGenerations = 4;
  const std::uint64_t size = population;
  std::vector<SetImprover> improvers(budget.workers->count(), SetImprover(problem));
  std::vector<SetTour> tours(population);
  budget.workers->for_each(population, [&](int k, int worker) {
    Random random(budget.seed, k);
    if (k == 0 || !budget.spent()) tours[k] = random_tour(problem, improvers[worker], random);
  });
  const auto best = [&] { return std::ranges::min_element(tours, {}, &SetTour::cost); };
  if (budget.spent()) return *best();

  EdgeCounts counts(problem.sets());
  for (const SetTour& tour : tours) counts.count(links_of(problem, tour), 1);
  std::vector<SetCrossover> crossovers(budget.workers->count(), SetCrossover(problem));
  std::vector<std::vector<SetTour>> children(population);
  Random order(budget.seed, size);
  for (int generation = 2, idle = 0; idle++ < kIdleGenerations && best()->cost > goal;
       ++generation) {
    order.shuffle(tours);
    const bool is_whole = for_each_within(budget, population, [&](int k, int worker) {
      Random random(budget.seed, generation * size + k);
      children[k] =
          crossovers[worker].children(tours[k], tours[(k + 1) % population], kChildren, random);
    });
    if (!is_whole) break;
    for (int k = 0; k < population; ++k) {
      const int child = fittest(problem, tours[k], children[k], counts);
      if (child == kNone) continue;
      counts.count(links_of(problem, tours[k]), -1);
      tours[k] = std::move(children[k][child]);
      counts.count(links_of(problem, tours[k]), 1);
      idle = 0;
    }
  }
  return *best();
}

}  // namespace gridtour::gtsp
