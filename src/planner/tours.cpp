#include "planner/tours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "order/dead_ends/chains.hpp"
#include "planner/order_one_way.hpp"
#include "planner/trips.hpp"
#include "problem/effort.hpp"
#include "problem/hold.hpp"

namespace gridtour {
namespace {

/// The route from the start through all tasks, to the depot if it carries, or else to the end.
class SingleTrip {
 public:
  SingleTrip(const Context& context, std::span<const int> places)
      : context_(context), places_(places), numbers_(context.travel().size(), kNone) {
    const Problem& problem = context.problem();
    const CompiledAgent& agent = problem.agents().front();
    if (std::ranges::any_of(problem.loads(), [](Load load) { return load > 0; })) {
      depot_ = problem.depots().front();
    }
    const int last = depot_ != kNone ? depot_ : agent.end;
    for (const int node : places) numbers_[node] = 0;
    for (const int node : {agent.start, last}) {
      if (node != kNone) numbers_[node] = 0;
    }
    for (int node = 0; node < static_cast<int>(numbers_.size()); ++node) {
      if (numbers_[node] == kNone) continue;
      numbers_[node] = static_cast<int>(nodes_.size());
      nodes_.push_back(node);
    }
    shape_ = {static_cast<int>(nodes_.size()),
              agent.loops || (last != kNone && last == agent.start)};
    if (agent.start != kNone) shape_.first = numbers_[agent.start];
    if (agent.loops) shape_.first = numbers_[places.front()];
    if (!shape_.closed && last != kNone) shape_.last = numbers_[last];
    travel_ = context.travel_among(nodes_);
  }

  [[nodiscard]] const Travel& travel() const { return *travel_; }
  [[nodiscard]] const TourShape& shape() const { return shape_; }

  /// Empty unless there are dead ends.
  [[nodiscard]] std::vector<int> components() const {
    std::vector<int> components;
    if (!context_.problem().has(Feature::dead_ends)) return components;
    for (const int node : nodes_) components.push_back(context_.problem().component(node));
    return components;
  }

  /// The leg that follows the trip.
  [[nodiscard]] Cost depot_to_end() const {
    const int end = context_.problem().agents().front().end;
    if (depot_ == kNone || end == kNone || end == depot_) return 0;
    return context_.travel().nearest_from({&depot_, 1})[end].cost;
  }

  [[nodiscard]] Itinerary itinerary_of(std::span<const int> route) const {
    std::vector<int> firsts(nodes_.size(), kNone);  // Each node's tasks, chained in input order.
    std::vector<int> nexts(places_.size());
    for (auto task = static_cast<int>(places_.size()); task-- > 0;) {
      nexts[task] = std::exchange(firsts[numbers_[places_[task]]], task);
    }
    Itinerary itinerary;
    for (const int number : route) {
      for (int task = firsts[number]; task != kNone; task = nexts[task]) {
        itinerary.push_back({task, nodes_[number]});
      }
    }
    if (depot_ != kNone) itinerary.push_back({kNone, depot_});
    return itinerary;
  }

 private:
  const Context& context_;
  std::span<const int> places_;
  int depot_ = kNone;
  std::vector<int> numbers_;  // For each of the job's nodes, its number in the trip.
  std::vector<int> nodes_;
  TourShape shape_;
  std::shared_ptr<const Travel> travel_;
};

}  // namespace

bool is_one_trip(const Problem& problem) {
  if (!problem.has(Feature::load)) return true;
  // A needless visit to a depot may pay where detours can.
  if (problem.has(Feature::non_metric)) return false;
  Hold hold(problem.agents().front().capacity);
  for (const Load load : problem.loads()) hold.add(load);
  if (hold.is_empty()) return true;
  // A load of 0 may be served after the depot.
  return problem.depots().size() == 1 && hold.room() >= 0 &&
         std::ranges::count(problem.loads(), 0) == 0;
}

Solution plan_tour(const Context& context, std::span<const int> places, Thoroughness thoroughness,
                   const Budget& budget) {
  const SingleTrip trip(context, places);
  const NodeOrder order =
      order_route(trip.travel(), trip.shape(), thoroughness, budget, trip.components());
  return {{trip.itinerary_of(order.route)}, order.bound + trip.depot_to_end()};
}

std::optional<Solution> plan_as_tour(const Attempt& attempt) {
  const auto& [context, strategy, budget] = attempt;
  if (!is_one_trip(context.problem())) return std::nullopt;
  Thoroughness thoroughness =
      strategy == Strategy::exact ? Thoroughness::proof : Thoroughness::usual;
  if (thoroughness == Thoroughness::proof && context.travel().size() > effort::kMostNodesProved) {
    // With a time limit it does what exact promises: it goes on until a proof, or until that ends.
    if (!budget.deadline) {
      context.warn(fmt::format("exact reaches {} stops, so this job was planned as by auto",
                               effort::kMostNodesProved));
    }
    thoroughness = Thoroughness::usual;
  }
  return plan_tour(context, context.problem().place_nodes(), thoroughness, budget);
}

std::optional<Solution> plan_along_a_chain(const Attempt& attempt) {
  const Problem& problem = attempt.context.problem();
  if (!problem.has(Feature::dead_ends)) return std::nullopt;
  std::vector<int> chain;
  for (const Visit& visit : heaviest_chain(problem, problem.agents().front())) {
    chain.push_back(visit.task);
  }
  if (std::ssize(chain) == problem.tasks()) return plan_as_tour(attempt);
  // Another chain with as many tasks may be shorter, so there is no bound.
  if (std::optional<Solution> proved = plan_by_subsets(attempt)) return proved;
  Solution solution{Itineraries(1), 0, static_cast<int>(chain.size())};
  Itinerary& itinerary = solution.itineraries.front();
  if (attempt.context.job().allow_unserved) {
    const Context along = attempt.context.with(problem.restrict(chain, problem.agents()));
    itinerary =
        plan_tour(along, along.problem().place_nodes(), Thoroughness::usual, attempt.budget.quiet())
            .itineraries.front();
    for (Visit& visit : itinerary) visit.task = chain[visit.task];
  } else {
    for (const int task : chain) itinerary.push_back({task, problem.places(task).front()});
  }
  return solution;
}

std::optional<Cost> tour_bound(const Context& context, const Budget& budget) {
  if (!is_one_trip(context.problem()) || context.travel().size() > effort::kMostNodesForHeldKarp) {
    return std::nullopt;
  }
  const SingleTrip trip(context, context.problem().place_nodes());
  return bound_nodes(trip.travel(), trip.shape(), budget) + trip.depot_to_end();
}

}  // namespace gridtour
