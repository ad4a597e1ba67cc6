#include "planner/batch_setting.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include "order/batching/cart_router.hpp"
#include "order/batching/schedule.hpp"
#include "planner/order_one_way.hpp"
#include "problem/effort.hpp"
#include "problem/rule_labels.hpp"
#include "travel/grid/corridors.hpp"
#include "travel/matrix/matrix_travel.hpp"

namespace gridtour {

std::unique_ptr<BatchSetting> BatchSetting::of(const Context& context, const Budget& budget) {
  const Problem& problem = context.problem();
  const Travel& travel = context.travel();
  if (problem.ties().orders() == 0 || !problem.features().within(kBatchFeatures) ||
      travel.size() > effort::kMostBatchedNodes ||
      std::ranges::count(problem.regions(), problem.regions().front()) < travel.size()) {
    return nullptr;
  }
  std::unique_ptr<BatchSetting> setting(new BatchSetting(context));
  if (setting->has_huge_carts() || std::ssize(setting->points_) > effort::kMostBatchedPoints) {
    return nullptr;
  }
  // No other method makes a first plan for orders as soon.
  Budget whole = budget.with_grace();
  if (travel.matrix_microseconds() < effort::kPromisedBatchMicroseconds) {
    whole.deadline.reset();
    whole.stop = nullptr;
  }
  std::optional<CostMatrix> matrix = travel.matrix(whole);
  if (!matrix) return nullptr;
  setting->matrix_ = std::move(*matrix);
  setting->to_depots_ = travel.nearest_to(problem.depots());
  setting->from_depots_ = nearest_sources(setting->matrix_, problem.depots());
  setting->measure_legs();
  setting->find_corridors();
  return setting;
}

BatchSetting::BatchSetting(const Context& context)
    : context_(context), problem_(context.problem()) {
  const Job& job = context.job();
  batches_.capacity = std::ranges::max(problem_.agents(), {}, &CompiledAgent::capacity).capacity;
  std::set<int> kinds;
  for (const CompiledAgent& agent : problem_.agents()) {
    kinds.insert(agent.terms);
    const int most = most_totes_of(job, job.agents[agent.number]);
    if (agent.capacity == batches_.capacity)
      batches_.most_totes = std::max(batches_.most_totes, most);
  }
  kinds_.assign(kinds.begin(), kinds.end());
  if (problem_.has(Feature::times) || problem_.has(Feature::range) ||
      problem_.has(Feature::ranks)) {
    batches_.allows = [this](std::span<const batching::Call> tour) {
      return std::ssize(tour) <= effort::kMostPicksOnACart && allows(trip_of(tour));
    };
  }
  list_orders();
}

bool BatchSetting::has_huge_carts() const {
  if (problem_.has(Feature::times) || problem_.has(Feature::range)) return false;
  double carts = 1.0 * problem_.ties().orders() / batches_.most_totes;
  double load = 0;
  for (const batching::Order& order : batches_.orders) load += static_cast<double>(order.load);
  carts = std::max({carts, 1.0, load / static_cast<double>(std::max<Load>(1, batches_.capacity))});
  return problem_.tasks() > effort::kMostPicksOnACart * carts;
}

/// A pick with no rank is given that of the pick before it, which leaves it less free than it is.
void BatchSetting::list_orders() {
  const Ties& ties = problem_.ties();
  std::vector<int> numbers(ties.orders(), kNone);
  std::map<std::pair<int, double>, int> known;
  double rank = -kNever;
  for (int task = 0; task < problem_.tasks(); ++task) {
    int alone = kNone;
    int& number = ties.order(task) == kNone ? alone : numbers[ties.order(task)];
    if (number == kNone) {
      number = static_cast<int>(batches_.orders.size());
      batches_.orders.push_back({.totes = ties.order(task) == kNone ? 0 : 1});
    }
    batching::Order& order = batches_.orders[number];
    order.load = std::min(kUnlimited - 1, order.load + problem_.loads()[task]);
    batching::Pick& pick = order.picks.emplace_back(batching::Pick{task});
    rank = context_.job().targets[problem_.target(task)].rules->rank.value_or(rank);
    for (const int node : problem_.places(task)) {
      const auto [entry, is_new] =
          known.try_emplace({node, rank}, static_cast<int>(points_.size()));
      if (is_new) points_.push_back({node, rank});
      pick.points.push_back(entry->second);
    }
  }
  if (batches_.capacity != kUnlimited) return;
  for (batching::Order& order : batches_.orders) order.load = 0;
}

void BatchSetting::measure_legs() {
  using batching::Legs;
  Cost longest = 0;
  for (int node = 0; node < matrix_.size(); ++node) {
    longest = std::max(longest, std::ranges::max(std::span(matrix_.row(node), matrix_.size())));
  }
  unit_ = std::max(context_.travel().units().granularity, 1 + longest / Legs::kLongest);
  const auto coarse = [&](Cost cost) {
    return static_cast<batching::Length>((cost + unit_ / 2) / unit_);
  };
  Legs legs(static_cast<int>(points_.size()));
  legs.is_symmetric = problem_.travel().symmetric && !problem_.has(Feature::ranks);
  for (int from = 1; from < legs.size(); ++from) {
    const auto [node, rank] = points_[from];
    legs.set(0, from, coarse(from_depots_[node].cost));
    legs.set(from, 0, coarse(to_depots_[node].cost));
    for (int to = 1; to < legs.size(); ++to) {
      legs.set(
          from, to,
          points_[to].rank < rank ? Legs::kForbidden : coarse(matrix_(node, points_[to].node)));
    }
  }
  batches_.legs = std::move(legs);
}

void BatchSetting::find_corridors() {
  const CompiledJob& compiled = context_.compiled();
  if (!compiled.map || compiled.moves != Moves::four || !compiled.map->data().costs.empty() ||
      context_.grid()->has_links() || !batches_.legs.is_symmetric || batches_.allows ||
      problem_.has(Feature::choices) || problem_.depots().size() > 1 ||
      std::ssize(batches_.orders) > effort::kMostOrdersPricedExactly) {
    return;
  }
  const std::optional<Corridors> floor = corridors_of(
      *compiled.map, compiled.cells, problem_.depots().front(), effort::kMostJunctions);
  if (!floor) return;
  batches_.corridors = batching::CorridorTours::of(*floor, effort::kMostCorridorTransitions);
  if (!batches_.corridors) return;
  for (batching::Order& order : batches_.orders) {
    std::vector<int> nodes;
    for (const batching::Pick& pick : order.picks)
      nodes.push_back(problem_.places(pick.task).front());
    order.stops = batches_.corridors->stops_at(nodes);
  }
}

bool BatchSetting::make_waves(int carts) {
  constexpr int kLeastCartsInAWave = 4;
  if (problem_.windows().empty()) return false;
  std::vector<std::tuple<double, double, std::size_t>> times;
  for (const batching::Order& order : batches_.orders) {
    auto& [due, release, number] = times.emplace_back(kNever, 0, times.size());
    for (const batching::Pick& pick : order.picks) {
      due = std::min(due, problem_.windows()[pick.task].to);
      release = std::max(release, problem_.windows()[pick.task].from);
    }
  }
  std::ranges::sort(times);
  const std::size_t least = kLeastCartsInAWave * times.size() / carts;
  int wave = 0;
  for (std::size_t k = 0, first = 0; k < times.size(); ++k) {
    const auto& [due, release, number] = times[k];
    if (k >= first + least && k > 0 &&
        (due != std::get<0>(times[k - 1]) || release != std::get<1>(times[k - 1]))) {
      ++wave;
      first = k;
    }
    batches_.orders[number].wave = wave;
  }
  return wave > 0;
}

Itinerary BatchSetting::trip_of(std::span<const batching::Call> tour) const {
  Itinerary trip;
  trip.reserve(tour.size());
  for (const batching::Call& call : tour)
    trip.push_back({call.pick->task, points_[call.point].node});
  return trip;
}

bool BatchSetting::allows(const Itinerary& trip) const {
  const RuleLabels labels(problem_.rules());
  return std::ranges::any_of(kinds_, [&](int agent) {
    RuleLabels::Label label = labels.begin(agent);
    int here = from_depots_[trip.front().node].node;
    for (const auto& [task, node] : trip) {
      labels.extend(agent, label.data(),
                    problem_.event(task, matrix_(std::exchange(here, node), node)));
    }
    labels.extend(agent, label.data(), {Event::Kind::reach_depot, kNone, to_depots_[here].cost});
    return labels.extend(agent, label.data(), {Event::Kind::end}).excess == 0;
  });
}

Cost BatchSetting::cost_of(const Itinerary& trip) const {
  Cost cost = from_depots_[trip.front().node].cost + to_depots_[trip.back().node].cost;
  for (std::size_t k = 1; k < trip.size(); ++k) cost += matrix_(trip[k - 1].node, trip[k].node);
  return cost;
}

Cost BatchSetting::bound() const {
  constexpr std::size_t kMostPicksPaired = 20;
  constexpr std::size_t kMostPlacesPaired = 8;
  if (problem_.has(Feature::non_metric)) return 0;
  std::vector<int> homes = problem_.depots();
  for (const CompiledAgent& agent : problem_.agents()) homes.push_back(agent.start);
  std::ranges::sort(homes);
  homes.erase(std::unique(homes.begin(), homes.end()), homes.end());
  const std::vector<Neighbour> from_homes = nearest_sources(matrix_, homes);
  const auto through = [&](int first, int second) {
    Cost least = kUnreachable;
    for (const int a : problem_.places(first)) {
      for (const int b : problem_.places(second)) {
        least = std::min(least, from_homes[a].cost + matrix_(a, b) + to_depots_[b].cost);
      }
    }
    return least;
  };
  int most_totes = 0;
  for (const Agent& agent : context_.job().agents) {
    most_totes = std::max(most_totes, most_totes_of(context_.job(), agent));
  }
  double by_load = 0;
  double by_totes = 0;
  for (const batching::Order& order : batches_.orders) {
    if (order.totes == 0 && order.load == 0) continue;
    Cost alone = 0;
    const auto picks = std::span(order.picks).first(std::min(order.picks.size(), kMostPicksPaired));
    for (const batching::Pick& a : picks) {
      for (const batching::Pick& b : picks) {
        // Any pair gives a bound, so those that are slow to price can be passed over.
        if (std::max(a.points.size(), b.points.size()) > kMostPlacesPaired) continue;
        alone = std::max(alone, std::min(through(a.task, b.task), through(b.task, a.task)));
      }
    }
    if (batches_.corridors && homes.size() == 1) {
      alone = batches_.corridors->length(order.stops) *
              static_cast<Cost>(context_.travel().units().per_length);
    }
    by_load += static_cast<double>(alone) * static_cast<double>(order.load) /
               static_cast<double>(std::max<Load>(1, batches_.capacity));
    by_totes += static_cast<double>(alone) * order.totes / most_totes;
  }
  return static_cast<Cost>(std::max(by_load, by_totes) * (1 - 1e-9));
}

void BatchSetting::prove(Itinerary& trip, const Budget& budget) const {
  std::vector<int> nodes{from_depots_[trip.front().node].node};
  std::map<int, int> turns{{nodes.front(), 0}};
  const int last = to_depots_[trip.back().node].node;
  for (const Visit& visit : trip) {
    if (visit.node != last && turns.try_emplace(visit.node, 0).second) nodes.push_back(visit.node);
  }
  if (last != nodes.front()) nodes.push_back(last);
  const auto size = static_cast<int>(nodes.size());
  TourShape shape{size, last == nodes.front(), 0};
  if (!shape.closed) shape.last = size - 1;
  const auto cost = [&](int from, int to) { return matrix_(nodes[from], nodes[to]); };
  const NodeOrder order =
      order_route(*matrix_travel(CostMatrix::filled_each_way(size, cost), context_.travel()), shape,
                  Thoroughness::usual, budget);
  for (int turn = 0; turn < size; ++turn) turns[nodes[order.route[turn]]] = turn;
  Itinerary shortest = trip;
  std::ranges::sort(shortest, {},
                    [&](Visit visit) { return std::pair(turns[visit.node], visit.task); });
  if (cost_of(shortest) <= cost_of(trip) && (!batches_.allows || allows(shortest))) trip = shortest;
}

std::vector<Itinerary> BatchSetting::trips_of(std::vector<batching::Cart> carts, bool proves,
                                              const Budget& budget) const {
  constexpr int kKicks = 30;
  const auto count = static_cast<int>(carts.size());
  std::vector<batching::CartRouter> routers(budget.workers->count(),
                                            batching::CartRouter(batches_));
  for_each_within(budget, proves ? count : 0, [&](int cart, int worker) {
    Random random(budget.seed, cart);
    routers[worker].kick(carts[cart], kKicks, random);
  });
  std::vector<Itinerary> trips;
  for (batching::Cart& cart : carts) {
    // Picks at one point stand together.
    std::map<int, std::size_t> firsts;
    for (const batching::Call& call : cart.tour) firsts.try_emplace(call.point, firsts.size());
    trips.push_back(trip_of(cart.tour));
    std::ranges::stable_sort(cart.tour, {}, [&](const auto& call) { return firsts[call.point]; });
    Itinerary gathered = trip_of(cart.tour);
    if (cost_of(gathered) <= cost_of(trips.back()) && (!batches_.allows || allows(gathered))) {
      trips.back() = std::move(gathered);
    }
  }
  if (!proves || problem_.has(Feature::ranks)) return trips;
  for_each_within(budget, count, [&](int trip, int /*worker*/) {
    if (!budget.affords(effort::seconds_for_a_trip(static_cast<double>(trips[trip].size()))))
      return;
    // Its work is counted, and so bounded, even where the budget has a deadline.
    prove(trips[trip], {.seed = budget.seed, .stop = budget.stop});
  });
  return trips;
}

Itineraries BatchSetting::schedule(std::span<const Itinerary> trips, bool in_turn) const {
  return batching::schedule_trips(problem_, trips, to_depots_, matrix_, in_turn);
}

Score BatchSetting::score_of(const Itineraries& plan) const {
  const Evaluation evaluation = evaluate(problem_, plan, matrix_);
  return evaluation.fault.empty() ? evaluation.score : Score{};
}

}  // namespace gridtour
