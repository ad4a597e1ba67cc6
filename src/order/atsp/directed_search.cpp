#include "order/atsp/directed_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "order/atsp/directed_tour.hpp"

namespace gridtour::atsp {
namespace {

constexpr int kLongestReversal = 30;
constexpr int kArcsTried = 8;
constexpr double kReversalChance = 0.2;
constexpr int kLongestHop = 4;
// In typical legs.
constexpr double kHottest = 0.5;
constexpr double kColdest = 0.05;
constexpr double kDearestKick = 20;
constexpr int kKicksBetweenChecks = 16;

class DirectedSearch {
 public:
  DirectedSearch(const DirectedGraph& graph, std::vector<int> tour, const Budget& budget)
      : graph_(graph),
        budget_(budget),
        tour_(std::move(tour)),
        is_awake_(tour_.size()),
        random_(budget.seed) {}

  PricedTour run(std::int64_t kicks, Cost goal) {
    for (const int node : tour_.nodes()) {
      tour_.set_leg(node, graph_.below(node, tour_.after(node), kUnreachable));
      if (tour_.cost() >= kUnreachable) return {tour_.nodes()};
      wake(node);
    }
    descend(budget_.with_grace());
    tour_.commit();
    constexpr int kFewestToKick = 5;
    if (kicks > 0 && tour_.size() >= kFewestToKick) anneal(kicks, goal);
    return tour_.cost() <= best_.cost ? PricedTour{tour_.nodes(), tour_.cost()} : std::move(best_);
  }

 private:
  void anneal(std::int64_t kicks, Cost goal) {
    const double leg = static_cast<double>(tour_.cost()) / tour_.size();
    const double seconds = budget_.seconds_left();
    double temperature = 0;
    best_ = {tour_.nodes(), tour_.cost()};
    for (std::int64_t turn = 0; turn < kicks && best_.cost > goal; ++turn) {
      if (turn % kKicksBetweenChecks == 0) {
        budget_.report();
        if (budget_.spent()) return;
        double done = static_cast<double>(turn) / static_cast<double>(kicks);
        if (seconds > 0) done = std::max(done, 1 - budget_.seconds_left() / seconds);
        temperature = leg * kHottest * std::pow(kColdest / kHottest, done);
      }
      const Cost ceiling =
          tour_.cost() - static_cast<Cost>(temperature * std::log(1 - random_.fraction()));
      kick(static_cast<Cost>(kDearestKick * leg) + 1);
      descend({});
      tour_.cost() <= ceiling ? tour_.commit() : tour_.undo();
      // A large tour gains all the time, and is too slow to copy at each gain.
      constexpr int kNodesForEachTurn = 256;
      if (tour_.cost() < best_.cost && turn % (1 + tour_.size() / kNodesForEachTurn) == 0) {
        best_ = {tour_.nodes(), tour_.cost()};
      }
    }
  }

  void wake(int node) {
    if (std::exchange(is_awake_[node], 1) == 0) awake_.push_back(node);
  }

  void join(int from, int to, Cost cost) {
    tour_.set_leg(from, cost);
    wake(from);
    wake(to);
  }

  void descend(const Budget& budget) {
    for (int turn = 1; !awake_.empty(); ++turn) {
      const int node = awake_.back();
      awake_.pop_back();
      is_awake_[node] = 0;
      if (turn % tour_.size() == 0) budget_.report();
      if (!budget.spent() && !exchange_from(node)) reverse_from(node);
    }
  }

  [[nodiscard]] std::span<const Neighbour> arcs_from(int node) const {
    return graph_.arcs[node].first(std::min<std::size_t>(kArcsTried, graph_.arcs[node].size()));
  }

  /// Makes the best exchange that replaces the arc from `a`, if any gains.
  bool exchange_from(int a) {
    const int next = tour_.after(a);
    Cost most = 0;
    std::array<Neighbour, 3> best{};
    for (const Neighbour& first : arcs_from(a)) {
      if (first.cost >= tour_.leg(a)) break;
      if (first.node == next) continue;
      const int b = tour_.before(first.node);
      const Cost open = tour_.leg(a) - first.cost + tour_.leg(b);
      const int passed = tour_.steps(a, b);
      for (const Neighbour& second : arcs_from(b)) {
        if (second.cost >= open) break;
        const int c = tour_.before(second.node);
        if (tour_.steps(a, c) <= passed) continue;
        const Cost gain = open - second.cost + tour_.leg(c);
        if (gain <= most) continue;
        const Cost closing = graph_.below(c, next, gain - most);
        if (gain - closing <= most) continue;
        most = gain - closing;
        best = {{{a, first.cost}, {b, second.cost}, {c, closing}}};
      }
    }
    if (most == 0) return false;
    tour_.exchange(a, best[1].node, best[2].node);
    for (const auto& [from, cost] : best) join(from, tour_.after(from), cost);
    return true;
  }

  void reverse_from(int a) {
    for (const Neighbour& first : arcs_from(a)) {
      if (first.cost >= tour_.leg(a)) return;
      const int count = tour_.steps(a, first.node);
      if (count > 1 && count <= kLongestReversal && reverse(a, count, 0)) return;
    }
  }

  /// Turns round this many nodes after `left`, if that adds less than `most`.
  bool reverse(int left, int count, Cost most) {
    const int last = tour_.after(left, count);
    const int first = tour_.after(left);
    Cost room = most + tour_.leg(left) + tour_.leg(last);
    const auto spend = [&](int from, int to, Cost freed) {
      room += freed;
      new_legs_.push_back({from, graph_.below(from, to, room)});
      return (room -= new_legs_.back().cost) > 0;
    };
    new_legs_.clear();
    if (!spend(left, last, 0) || !spend(first, tour_.after(last), 0)) return false;
    for (int node = first; node != last; node = tour_.after(node)) {
      if (!spend(tour_.after(node), node, tour_.leg(node))) return false;
    }
    tour_.reverse(left, count);
    for (const auto& [from, cost] : new_legs_) tour_.set_leg(from, cost);
    for (const int end : {left, last, first, tour_.after(first)}) wake(end);
    return true;
  }

  int near(int node) {
    for (int hops = 1 + random_.below(kLongestHop); hops > 0; --hops) {
      const std::span<const Neighbour> arcs = arcs_from(node);
      node = arcs.empty() || random_.below(4) == 0 ? tour_.after(node) : random_.pick(arcs).node;
    }
    return node;
  }

  /// Does nothing if it would add more than `most`.
  void kick(Cost most) {
    const int a = random_.below(tour_.size());
    if (random_.fraction() < kReversalChance) {
      const int count = tour_.steps(a, near(a));
      if (count > 1 && count <= kLongestReversal) reverse(a, count, most);
      return;
    }
    std::array<int, 4> cuts{a, near(a), near(a), near(a)};
    std::ranges::sort(cuts, {}, [&](int node) { return tour_.steps(a, node); });
    if (std::ranges::adjacent_find(cuts) != cuts.end()) return;
    std::array<Cost, 4> legs{};
    for (const int cut : cuts) most += tour_.leg(cut);
    for (int k = 0; k < 4; ++k) {
      legs[k] = graph_.below(cuts[k], tour_.after(cuts[(k + 2) % 4]), most);
      if ((most -= legs[k]) <= 0) return;
    }
    tour_.exchange(cuts[0], cuts[1], cuts[2]);
    tour_.exchange(cuts[0], cuts[1], cuts[3]);
    for (int k = 0; k < 4; ++k) join(cuts[k], tour_.after(cuts[k]), legs[k]);
  }

  const DirectedGraph& graph_;
  const Budget& budget_;
  DirectedTour tour_;
  PricedTour best_;
  std::vector<int> awake_;
  std::vector<std::uint8_t> is_awake_;
  std::vector<Neighbour> new_legs_;
  Random random_;
};

}  // namespace

PricedTour improved_tour(const DirectedGraph& graph, std::vector<int> tour, std::int64_t kicks,
                         Cost goal, const Budget& budget) {
  return DirectedSearch(graph, std::move(tour), budget).run(kicks, goal);
}

}  // namespace gridtour::atsp
