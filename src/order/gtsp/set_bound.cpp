#include "order/gtsp/set_bound.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "order/tsp/bound/plain_tree.hpp"

namespace gridtour::gtsp {
namespace {

/// The last set is the 1-tree's special one.
class SetBound {
 public:
  explicit SetBound(const SetProblem& problem)
      : problem_(problem),
        special_(problem.sets() - 1),
        penalties_(problem.sets()),
        fans_(problem.places()),
        fan_sums_(problem.places()),
        degrees_(problem.places()) {
    for (int place = 0; place < problem.first(special_); ++place) {
      for (const int near : problem.near(place)) add_pair(place, near);
    }
  }

  /// A true bound. The tree's edges become near pairs.
  Cost certify() {
    std::vector<Cost> own(problem_.places());
    std::vector<std::vector<std::pair<int, Cost>>> fans_to(problem_.sets());
    Cost bound = 0;
    for (int place = 0; place < problem_.places(); ++place) {
      Cost sum = 0;
      for (const auto& [set, fan] : fans_[place]) {
        sum += std::llround(fan_penalties_[fan]);
        fans_to[set].emplace_back(place, std::llround(fan_penalties_[fan]));
      }
      own[place] = std::llround(penalties_[problem_.set_of(place)]) - (sum + 1) / 2;
    }
    for (const double penalty : penalties_) bound -= 2 * std::llround(penalty);

    // Prim's algorithm. Each set outside the tree keeps its lightest edge to it.
    std::vector<Edge> lightest(problem_.sets(), {kNone, kNone, kUnreachable});
    std::vector<int> outside(special_);
    std::iota(outside.begin(), outside.end(), 0);
    const auto offer_edges_of = [&](int set) {
      for (const auto& [place, penalty] : fans_to[set]) own[place] += penalty;
      for (int a = problem_.first(set); a < problem_.end(set); ++a) {
        const Cost* row = problem_.costs().row(a);
        auto fan = fans_[a].begin();
        for (const int other : outside) {
          while (fan != fans_[a].end() && fan->first < other) ++fan;
          const bool has_fan = fan != fans_[a].end() && fan->first == other;
          const Cost base = own[a] + (has_fan ? std::llround(fan_penalties_[fan->second]) : 0);
          for (int b = problem_.first(other); b < problem_.end(other); ++b) {
            const Cost weight = base + row[b] + own[b];
            if (weight < lightest[other].cost) lightest[other] = {a, b, weight};
          }
        }
      }
      for (const auto& [place, penalty] : fans_to[set]) own[place] -= penalty;
    };
    std::vector<Edge> tree;
    offer_edges_of(special_);
    std::ranges::partial_sort(lightest, lightest.begin() + 2, {},
                              [](const Edge& edge) { return std::tie(edge.cost, edge.a, edge.b); });
    tree.assign(lightest.begin(), lightest.begin() + 2);
    std::ranges::fill(lightest, Edge{kNone, kNone, kUnreachable});
    for (auto next = outside.begin();;) {
      const int set = *next;
      outside.erase(next);
      if (outside.empty()) break;
      offer_edges_of(set);
      next = std::ranges::min_element(outside, {}, [&](int other) { return lightest[other].cost; });
      tree.push_back(lightest[*next]);
    }
    for (const Edge& edge : tree) {
      bound += edge.cost;
      add_pair(edge.a, edge.b);
    }
    return bound;
  }

  void step(double size) {
    constexpr double kFanPace = 0.5;
    constexpr double kPace = 0.15;
    std::vector<const Pair*> tree = sparse_tree();
    for (const Pair* pair : tree) {
      for (const auto& [place, fan] : {std::pair(pair->a, pair->a_fan), {pair->b, pair->b_fan}}) {
        ++degrees_[place];
        penalties_[problem_.set_of(place)] += kPace * size;
        fan_penalties_[fan] += kFanPace * size;
      }
    }
    for (double& penalty : penalties_) penalty -= 2 * kPace * size;
    for (const Pair* pair : tree) {
      for (const int place : {pair->a, pair->b}) {
        const int degree = std::exchange(degrees_[place], 0);
        if (degree == 0) continue;
        fan_sums_[place] = 0;
        for (const auto& [set, fan] : fans_[place]) {
          double& penalty = fan_penalties_[fan];
          penalty = std::max(0.0, penalty - kFanPace * size * degree / 2);
          fan_sums_[place] += penalty;
        }
      }
    }
  }

 private:
  /// Two places, and the penalty of each for an edge to the other's set.
  struct Pair {
    int a;
    int b;
    int a_fan;
    int b_fan;
    double cost;
  };

  int fan_of(int place, int set) {
    auto& fans = fans_[place];
    auto found = std::ranges::lower_bound(fans, std::pair(set, 0));
    if (found != fans.end() && found->first == set) return found->second;
    fans.emplace(found, set, fan_penalties_.size());
    fan_penalties_.push_back(0);
    return static_cast<int>(fan_penalties_.size()) - 1;
  }

  void add_pair(int a, int b) {
    if (a > b) std::swap(a, b);
    const std::pair sets(problem_.set_of(a), problem_.set_of(b));
    auto& numbers = sets.second == special_ ? special_numbers_ : numbers_;
    auto& groups = sets.second == special_ ? special_groups_ : groups_;
    const auto [entry, is_new] = numbers.emplace(sets, groups.size());
    if (is_new) groups.emplace_back();
    std::vector<Pair>& pairs = groups[entry->second];
    if (std::ranges::any_of(pairs, [&](const Pair& pair) { return pair.a == a && pair.b == b; })) {
      return;
    }
    pairs.push_back({a, b, fan_of(a, sets.second), fan_of(b, sets.first),
                     static_cast<double>(problem_.costs()(a, b))});
  }

  /// The lightest of the pairs between two sets, and its weight without the sets' own penalties.
  [[nodiscard]] std::pair<double, const Pair*> lightest_of(const std::vector<Pair>& pairs) const {
    std::pair<double, const Pair*> best(HUGE_VAL, pairs.data());
    for (const Pair& pair : pairs) {
      const double weight = pair.cost + fan_penalties_[pair.a_fan] + fan_penalties_[pair.b_fan] -
                            (fan_sums_[pair.a] + fan_sums_[pair.b]) / 2;
      if (weight < best.first) best = {weight, &pair};
    }
    return best;
  }

  std::vector<const Pair*> sparse_tree() {
    edges_.clear();
    chosen_.clear();
    for (const std::vector<Pair>& pairs : groups_) {
      const auto [weight, pair] = lightest_of(pairs);
      edges_.push_back(
          {problem_.set_of(pair->a), problem_.set_of(pair->b), static_cast<Cost>(weight)});
      chosen_.push_back(pair);
    }
    std::vector<const Pair*> tree;
    for (const int edge : trees_.find(edges_, std::span(penalties_).first(special_))) {
      tree.push_back(chosen_[edge]);
    }
    std::vector<std::pair<double, const Pair*>> closing;
    for (const std::vector<Pair>& pairs : special_groups_) {
      const auto [weight, pair] = lightest_of(pairs);
      closing.emplace_back(weight + penalties_[problem_.set_of(pair->a)], pair);
    }
    std::ranges::partial_sort(closing, closing.begin() + 2, {}, [](const auto& entry) {
      return std::pair(entry.first, entry.second->a);
    });
    tree.insert(tree.end(), {closing[0].second, closing[1].second});
    return tree;
  }

  const SetProblem& problem_;
  int special_;
  std::vector<double> penalties_;
  std::vector<std::vector<std::pair<int, int>>>
      fans_;  // For each place: sets, and their penalties.
  std::vector<double> fan_penalties_;
  std::vector<double> fan_sums_;
  std::vector<int> degrees_;
  // The near pairs, grouped by their two sets.
  std::map<std::pair<int, int>, std::size_t> numbers_;
  std::vector<std::vector<Pair>> groups_;
  std::map<std::pair<int, int>, std::size_t> special_numbers_;
  std::vector<std::vector<Pair>> special_groups_;
  PlainTree trees_;
  std::vector<Edge> edges_;
  std::vector<const Pair*> chosen_;
};

}  // namespace

Cost set_bound(const SetProblem& problem, int steps, Cost typical_leg, const Budget& budget) {
  constexpr int kPeriods = 20;
  constexpr double kFirstSize = 0.2;
  constexpr double kLastSize = 0.0005;
  SetBound bound(problem);
  Cost best = bound.certify();
  for (int period = 0; period < kPeriods && !budget.spent(); ++period) {
    const Budget share = budget.share(1.0 / (kPeriods - period));
    const double size = static_cast<double>(typical_leg) * kFirstSize *
                        std::pow(kLastSize / kFirstSize, period / (kPeriods - 1.0));
    for (int step = 0; step < steps / kPeriods && !share.spent(); ++step) bound.step(size);
    best = std::max(best, bound.certify());
    budget.report();
  }
  return best;
}

}  // namespace gridtour::gtsp
