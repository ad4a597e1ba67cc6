#include "planner/order_one_way.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

#include "base/random.hpp"
#include "order/atsp/assignment.hpp"
#include "order/atsp/directed_search.hpp"
#include "order/atsp/doubling.hpp"
#include "order/atsp/loop_branching.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

constexpr int kArcsForANode = 8;
constexpr std::int64_t kEndlessKicks = std::numeric_limits<std::int64_t>::max();

/// A route as a directed closed tour. Its node 0 is left as the first node is, and reached as the
/// last is; a free end is at no distance from anything.
class ClosedRoute {
 public:
  ClosedRoute(const TourShape& shape, std::span<const int> components)
      : first_(shape.closed ? std::max(shape.first, 0) : shape.first),
        last_(shape.closed ? first_ : shape.last),
        components_(components),
        nodes_{kNone},
        numbers_(shape.nodes) {
    for (int node = 0; node < shape.nodes; ++node) {
      if (node == first_ || node == last_) continue;
      numbers_[node] = size();
      nodes_.push_back(node);
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }

  template <class Distance>
  [[nodiscard]] Cost leg(int from, int to, Distance&& distance) const {
    from = from == 0 ? first_ : nodes_[from];
    to = to == 0 ? last_ : nodes_[to];
    return from == kNone || to == kNone ? 0 : distance(from, to);
  }

  [[nodiscard]] NeighbourLists arcs_of(const NeighbourLists& arcs) const {
    std::vector<Edge> own;
    for (int from = 0; from < arcs.size(); ++from) {
      if (from == last_ && from != first_) continue;
      for (const auto& [to, cost] : arcs[from]) {
        if (to != first_ || to == last_) own.push_back({numbers_[from], numbers_[to], cost});
      }
      if (last_ == kNone) own.push_back({numbers_[from], 0, 0});
    }
    return {size(), own, NeighbourLists::Ends::first};
  }

  /// From an order of all nodes. Those of earlier components are moved to the front.
  [[nodiscard]] std::vector<int> tour_of(std::vector<int> route) const {
    if (first_ != kNone && first_ == last_)
      std::rotate(route.begin(), std::ranges::find(route, first_), route.end());
    if (!components_.empty()) {
      std::ranges::stable_sort(route, {}, [&](int node) { return components_[node]; });
    }
    std::vector<int> tour{0};
    for (const int node : route) {
      if (numbers_[node] != 0) tour.push_back(numbers_[node]);
    }
    return tour;
  }

  [[nodiscard]] std::vector<int> route_of(std::vector<int> tour) const {
    std::rotate(tour.begin(), std::ranges::find(tour, 0), tour.end());
    for (int& node : tour) node = node == 0 ? first_ : nodes_[node];
    if (last_ != first_) tour.push_back(last_);
    std::erase(tour, kNone);
    return tour;
  }

 private:
  int first_;
  int last_;
  std::span<const int> components_;
  std::vector<int> nodes_;
  std::vector<int> numbers_;  // For each of the travel's nodes; 0 for the ends.
};

NeighbourLists cheapest_arcs(const CostMatrix& costs) {
  std::vector<Edge> arcs;
  std::vector<Edge> row;
  for (int from = 0; from < costs.size(); ++from) {
    row.clear();
    for (int to = 0; to < costs.size(); ++to) {
      if (to != from && costs(from, to) < kUnreachable) row.push_back({from, to, costs(from, to)});
    }
    const auto end = row.begin() + std::min<std::ptrdiff_t>(kArcsForANode, std::ssize(row));
    // Ties go to different nodes in each row.
    std::ranges::partial_sort(row, end, {},
                              [](const Edge& arc) { return std::pair(arc.cost, arc.a ^ arc.b); });
    arcs.insert(arcs.end(), row.begin(), end);
  }
  return {costs.size(), arcs, NeighbourLists::Ends::first};
}

void keep_better(atsp::PricedTour& best, atsp::PricedTour other) {
  if (other.cost < best.cost) best = std::move(other);
}

class OneWayOrderer {
 public:
  OneWayOrderer(const Travel& travel, const TourShape& shape, Thoroughness thoroughness,
                const Budget& budget, std::span<const int> components)
      : travel_(travel),
        shape_(shape),
        thoroughness_(thoroughness),
        budget_(budget),
        route_(shape, components) {}

  NodeOrder run() {
    const std::optional<double> seconds =
        budget_.deadline ? std::optional(budget_.seconds_left() + budget_.grace) : std::nullopt;
    const bool has_few = route_.size() <= effort::kFewNodes;
    if (has_few ||
        (thoroughness_ == Thoroughness::proof && 2 * travel_.size() <= effort::kMostNodesProved) ||
        effort::affords_directed_matrix(travel_.size(), travel_.matrix_microseconds(), seconds)) {
      const Budget part =
          has_few ? Budget{.workers = budget_.workers} : budget_.share(0.5).with_grace();
      if (const std::optional<CostMatrix> matrix = travel_.matrix(part)) {
        if (route_.size() == 1) return {route_.route_of({0}), route_.leg(0, 0, *matrix)};
        const CostMatrix costs = CostMatrix::filled_each_way(
            route_.size(), [&](int from, int to) { return route_.leg(from, to, *matrix); });
        if (const auto assignment = atsp::assign(costs, part)) return with_matrix(*assignment);
      }
    }
    return with_no_matrix();
  }

 private:
  /// Searches and proves in reduced costs, in which good arcs are the cheap ones.
  NodeOrder with_matrix(const atsp::Assignment& assignment) {
    const CostMatrix& costs = assignment.reduced;
    const NeighbourLists arcs = cheapest_arcs(costs);
    const atsp::DirectedGraph graph{
        arcs, [&](int from, int to, Cost /*limit*/) { return costs(from, to); }};
    const int size = costs.size();
    budget_.report({}, assignment.cost);
    atsp::PricedTour best =
        atsp::improved_tour(graph, atsp::patched_tour(costs, assignment.successors), 0, 0, budget_);
    if (best.cost >= kUnreachable) {
      std::vector<int> nodes(shape_.nodes);
      std::iota(nodes.begin(), nodes.end(), 0);
      best.nodes = route_.tour_of(std::move(nodes));
    }
    if (size <= atsp::kMostNodesForLoops) {
      Proof proof = atsp::prove_by_loops(task_for(costs, std::move(best.nodes)), assignment.cost,
                                         assignment.successors, effort::kMostLoopBranches);
      if (proof.finished)
        return {route_.route_of(std::move(proof.tour)), assignment.cost + proof.bound};
      best.nodes = std::move(proof.tour);
    }
    best = atsp::improved_tour(graph, std::move(best.nodes), effort::usual_directed_kicks(size), 0,
                               budget_.share(0.3));
    Cost bound = 0;
    bool is_proved = best.cost == 0;
    if (!is_proved && should_prove(size)) {
      Proof proof = atsp::prove_directed(
          task_for(costs, best.nodes), assignment.cost,
          size <= effort::kFewNodes
              ? Budget{}
              : budget_.quiet().share(thoroughness_ == Thoroughness::proof ? 1 : 0.5));
      bound = proof.bound;
      is_proved = proof.finished;
      keep_better(best, {std::move(proof.tour), proof.cost});
    } else if (!is_proved && thoroughness_ != Thoroughness::quick) {
      bound = std::max<Cost>(
          0, bound_nodes(*travel_.two_way(), shape_, budget_.quiet().share(0.2)) - assignment.cost);
    }
    budget_.report(assignment.cost + best.cost, assignment.cost + bound);
    if (!is_proved && budget_.deadline && thoroughness_ != Thoroughness::quick) {
      best = atsp::improved_tour(graph, std::move(best.nodes), kEndlessKicks, bound, budget_);
    }
    return {route_.route_of(std::move(best.nodes)), assignment.cost + bound};
  }

  [[nodiscard]] bool should_prove(int size) const {
    if (thoroughness_ == Thoroughness::proof || size <= effort::kNodesAlwaysProved) return true;
    if (thoroughness_ == Thoroughness::quick) return false;
    return budget_.deadline ? effort::may_prove_within(budget_.seconds_left(), size, 0)
                            : size <= effort::kNodesUsuallyProved;
  }

  [[nodiscard]] ProofTask task_for(const CostMatrix& costs, std::vector<int> tour) const {
    const Units units = travel_.units();
    ProofTask task{.costs = costs,
                   .tour = std::move(tour),
                   .granularity = units.granularity *
                                  (shape_.closed && travel_.properties().even_loops ? 2 : 1),
                   .tolerance = units.exact ? 0 : kProofTolerance};
    if (thoroughness_ != Thoroughness::proof && !budget_.deadline &&
        costs.size() > effort::kFewNodes) {
      task.work_limit = effort::kQuickProofMicroseconds;
    }
    return task;
  }

  /// The best two-way route is a bound and, where arrows are few, a good start.
  NodeOrder with_no_matrix() {
    const bool is_quick = thoroughness_ == Thoroughness::quick;
    const NodeOrder two_way =
        order_nodes(*travel_.two_way(), shape_, is_quick ? thoroughness_ : Thoroughness::usual,
                    budget_.quiet().share(0.1));
    budget_.report({}, two_way.bound);
    std::vector<std::vector<int>> starts = first_tours(two_way.route);
    if (!budget_.affords(4 * travel_.search_seconds() +
                         effort::seconds_for_first_routes(travel_.size()))) {
      return {route_.route_of(std::move(starts.front())), two_way.bound};
    }
    NeighbourRequest request{kArcsForANode + 2};
    for (const int end : {shape_.first, shape_.last}) {
      if (end != kNone) request.hubs.push_back(end);
    }
    NeighbourGraph near = travel_.neighbour_graph(request, budget_.share(0.3));
    travel_.complete(near, {}, budget_.share(0.4));
    const NeighbourLists arcs = route_.arcs_of(*near.arcs);
    const auto below_in = [&](auto& distances) -> decltype(atsp::DirectedGraph::below) {
      return [this, &distances](int a, int b, Cost limit) {
        return route_.leg(a, b, [&](int from, int to) { return distances.below(from, to, limit); });
      };
    };
    const atsp::DirectedGraph graph{arcs, std::visit(below_in, near.distances)};

    atsp::PricedTour best;
    for (std::vector<int>& start : starts) {
      if (best.cost < kUnreachable && budget_.spent()) break;
      keep_better(best, atsp::improved_tour(graph, std::move(start), 0, 0, budget_));
    }
    const std::int64_t kicks =
        budget_.deadline && !is_quick ? kEndlessKicks : effort::usual_directed_kicks(route_.size());
    best = atsp::improved_tour(graph, std::move(best.nodes), kicks, two_way.bound, budget_);
    return {route_.route_of(std::move(best.nodes)), two_way.bound};
  }

  /// With a deadline the likelier comes first, since there may be no time for the others.
  [[nodiscard]] std::vector<std::vector<int>> first_tours(const std::vector<int>& two_way) const {
    std::vector<std::vector<int>> tours{route_.tour_of(two_way)};
    if (!budget_.affords(2 * travel_.search_seconds())) return tours;
    std::vector<int> ranks(shape_.nodes);
    std::iota(ranks.begin(), ranks.end(), 0);
    const std::unique_ptr<Finder> finder = travel_.finder(std::move(ranks));
    tours.push_back(route_.tour_of(nearest_first(*finder, two_way)));
    if (budget_.deadline && seems_shorter(*finder, tours[1], tours[0]))
      std::swap(tours[0], tours[1]);
    if (shape_.closed || (shape_.first == kNone && shape_.last == kNone)) {
      tours.push_back(route_.tour_of({two_way.rbegin(), two_way.rend()}));
    }
    return tours;
  }

  /// From the same first node. Those that it does not get to come last, in the same order.
  [[nodiscard]] std::vector<int> nearest_first(Finder& finder, std::span<const int> order) const {
    for (const int node : order) finder.set_load(node, 0);
    std::vector<bool> is_taken(shape_.nodes);
    std::vector<int> route;
    for (int from = order.front(); from != kNone && !budget_.spent();
         from = finder.nearest(from, 0).node) {
      finder.set_load(from, Finder::kNothing);
      is_taken[from] = true;
      route.push_back(from);
    }
    std::ranges::copy_if(order, std::back_inserter(route),
                         [&](int node) { return !is_taken[node]; });
    return route;
  }

  /// By a sample of their legs.
  [[nodiscard]] bool seems_shorter(Finder& finder, std::span<const int> tour,
                                   std::span<const int> rival) const {
    constexpr int kMostLegs = 256;
    const Budget part = budget_.share(0.1).with_grace();
    const auto leg_at = [&](std::span<const int> nodes, int k) {
      return static_cast<double>(route_.leg(nodes[k], nodes[(k + 1) % nodes.size()],
                                            [&](int a, int b) { return finder.distance(a, b); }));
    };
    Random random(budget_.seed);
    double saved = 0;
    for (int turn = 0; turn < std::min(kMostLegs, route_.size() / 4) && !part.spent(); ++turn) {
      const int k = random.below(route_.size());
      saved += leg_at(rival, k);
      saved -= leg_at(tour, k);
    }
    return saved > 0;
  }

  const Travel& travel_;
  const TourShape& shape_;
  Thoroughness thoroughness_;
  const Budget& budget_;
  ClosedRoute route_;
};

}  // namespace

NodeOrder order_route(const Travel& travel, const TourShape& shape, Thoroughness thoroughness,
                      const Budget& budget, std::span<const int> components) {
  if (travel.properties().symmetric) return order_nodes(travel, shape, thoroughness, budget);
  return OneWayOrderer(travel, shape, thoroughness, budget, components).run();
}

}  // namespace gridtour
