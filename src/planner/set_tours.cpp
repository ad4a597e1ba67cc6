#include "planner/set_tours.hpp"

#include <algorithm>
#include <utility>

#include "order/gtsp/set_bound.hpp"
#include "order/gtsp/set_search.hpp"
#include "planner/tours.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

/// A route as a closed tour. Set t is task t; the start and the last node are sets too. An open
/// route has one more, the free set, which costs nothing to reach, and is drawn to the fixed ends.
class ClosedSets {
 public:
  ClosedSets(const Problem& problem, const CostMatrix& costs)
      : problem_(problem),
        agent_(problem.agents().front()),
        nodes_(problem.place_nodes()),
        starts_(problem.place_starts()) {
    const bool carries = std::ranges::any_of(problem.loads(), [](Load load) { return load > 0; });
    if (carries) depot_ = problem.depots().front();
    if (carries && agent_.end != kNone) offset_ = costs(depot_, agent_.end);
    const int last = carries ? depot_ : agent_.end;
    const bool is_closed = agent_.loops || (last != kNone && last == agent_.start);
    if (agent_.start != kNone) first_ = add_set(agent_.start);
    if (!is_closed && last != kNone) last_ = add_set(last);
    if (!is_closed) free_ = add_set(kNone);

    // More than any other place for an end could save.
    Cost pull = 1;
    for (int node = 0; node < costs.size(); ++node) {
      pull = std::max(pull, 4 * *std::max_element(costs.row(node), costs.row(node) + costs.size()));
    }
    for (const int end : {first_, last_}) offset_ += free_ != kNone && end != kNone ? pull : 0;
    costs_ = CostMatrix::filled(starts_.back(), [&](int a, int b) {
      if (a != free_) return costs(nodes_[a], nodes_[b]);
      return b == first_ || b == last_ ? -pull : 0;
    });
  }

  [[nodiscard]] gtsp::SetProblem sets() const { return {costs_, starts_}; }
  /// What a route costs more than its tour.
  [[nodiscard]] Cost offset() const { return offset_; }

  [[nodiscard]] Itinerary itinerary_of(const gtsp::SetProblem& sets, std::vector<int> tour) const {
    const int anchor = free_ != kNone ? free_ : first_;
    if (anchor != kNone) std::rotate(tour.begin(), std::ranges::find(tour, anchor), tour.end());
    if (free_ != kNone && (tour.back() == first_ || tour[1] == last_)) std::ranges::reverse(tour);
    Itinerary itinerary;
    for (const int place : tour) {
      const int set = sets.set_of(place);
      if (set < problem_.tasks()) itinerary.push_back({set, nodes_[place]});
    }
    if (depot_ != kNone) itinerary.push_back({kNone, depot_});
    return itinerary;
  }

 private:
  int add_set(int node) {
    nodes_.push_back(node);
    starts_.push_back(starts_.back() + 1);
    return starts_.back() - 1;
  }

  const Problem& problem_;
  const CompiledAgent& agent_;
  std::vector<int> nodes_;  // For each place.
  std::vector<int> starts_;
  CostMatrix costs_{0};
  int depot_ = kNone;
  int first_ = kNone;  // Places.
  int last_ = kNone;
  int free_ = kNone;
  Cost offset_ = 0;
};

bool suits_set_tour(const Problem& problem, const Travel& travel, const Budget& budget) {
  constexpr int kFewestTasks = 4;
  const int region = problem.agents().front().region;
  const auto places =
      static_cast<int>(std::max(problem.place_nodes().size(), problem.regions().size()));
  return problem.tasks() >= kFewestTasks && is_one_trip(problem) &&
         std::ranges::count(problem.regions(), region) == travel.size() &&
         effort::affords_set_tour(
             places, travel.matrix_microseconds(),
             budget.deadline ? std::optional(budget.seconds_left()) : std::nullopt);
}

}  // namespace

std::optional<Solution> plan_as_set_tour(const Attempt& attempt) {
  const auto& [context, strategy, budget] = attempt;
  const Problem& problem = context.problem();
  if (!suits_set_tour(problem, context.travel(), budget)) return std::nullopt;
  const std::optional<CostMatrix> matrix = context.travel().matrix(budget.share(0.5));
  if (!matrix) return std::nullopt;
  const ClosedSets closed(problem, *matrix);
  const gtsp::SetProblem sets = closed.sets();

  gtsp::SetTour best = gtsp::evolve(sets, 1, kUnreachable, budget);
  const Cost typical_leg = (best.cost + closed.offset()) / sets.sets() + 1;
  const Cost least =
      gtsp::set_bound(sets, effort::set_ascent_steps(sets.places(), budget.deadline.has_value()),
                      typical_leg, budget.share(0.15));
  const Cost bound = std::max(least + closed.offset(), first_bound(bounds(), context, budget));
  const Cost step = context.travel().units().granularity;
  const Cost goal = (bound + step - 1) / step * step - closed.offset();

  // With a time limit, populations grow while the next is likely to settle in the time that is
  // left.
  Budget own = budget;
  double population = effort::usual_set_population(sets.sets());
  do {
    const Clock::time_point began = Clock::now();
    ++own.seed;
    gtsp::SetTour tour = gtsp::evolve(sets, static_cast<int>(population), goal, own);
    if (tour.cost < best.cost) best = std::move(tour);
    budget.report(best.cost + closed.offset(), bound);
    population =
        effort::next_set_population(population, seconds_since(began), budget.seconds_left());
  } while (budget.deadline && !budget.spent() && best.cost > goal);
  return Solution{{closed.itinerary_of(sets, std::move(best.places))}, bound};
}

}  // namespace gridtour
