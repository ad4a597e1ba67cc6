#include "order/tsp/bound/held_karp.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include "order/tsp/bound/alpha.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class Weight>
struct TwoLightest {
  std::array<Weight, 2> weights{std::numeric_limits<Weight>::max(),
                                std::numeric_limits<Weight>::max()};
  std::array<int, 2> nodes{kNone, kNone};

  void offer(Weight weight, int node) {
    if (weight >= weights[1]) return;
    weights[1] = weight;
    nodes[1] = node;
    if (weight >= weights[0]) return;
    std::swap(weights[0], weights[1]);
    std::swap(nodes[0], nodes[1]);
  }
};

/// The ends of an open route: those that are fixed, and for the rest the least penalised nodes.
template <class Weight>
std::array<int, 2> cheapest_ends(const TourShape& shape, const std::vector<Weight>& penalties) {
  TwoLightest<Weight> lightest;
  for (int node = 0; node < shape.nodes; ++node) {
    if (node != shape.first && node != shape.last) lightest.offer(penalties[node], node);
  }
  const int first = shape.first != kNone ? shape.first : lightest.nodes[0];
  return {first, shape.last != kNone ? shape.last : lightest.nodes[shape.first != kNone ? 0 : 1]};
}

}  // namespace

HeldKarp::HeldKarp(const TourShape& shape, std::vector<Edge> edges, const Pace& pace)
    : shape_(shape), pace_(pace), edges_(std::move(edges)), penalties_(shape.nodes) {}

void HeldKarp::take_in_missing() {
  if (missing_.empty()) return;
  // The graph's edges are sorted, and have nearly all of these, so merging is cheap.
  const auto pair_of = [](const Edge& edge) { return std::tuple(edge.a, edge.b, edge.cost); };
  std::vector<int> starts(shape_.nodes + 1);
  for (const Edge& edge : edges_) ++starts[edge.a + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (Edge& edge : missing_) {
    if (edge.a > edge.b) std::swap(edge.a, edge.b);
  }
  std::erase_if(missing_, [&](const Edge& edge) {
    return std::any_of(edges_.begin() + starts[edge.a], edges_.begin() + starts[edge.a + 1],
                       [&](const Edge& own) { return own.b == edge.b && own.cost <= edge.cost; });
  });
  missing_.shrink_to_fit();
  std::ranges::sort(missing_, {}, pair_of);
  edges_.reserve(edges_.size() + missing_.size());
  const auto middle = edges_.insert(edges_.end(), missing_.begin(), missing_.end());
  std::ranges::inplace_merge(edges_, middle, {}, pair_of);
  const auto same = [](const Edge& p, const Edge& q) { return p.a == q.a && p.b == q.b; };
  edges_.erase(std::unique(edges_.begin(), edges_.end(), same), edges_.end());
  missing_ = std::vector<Edge>();
}

std::vector<float> HeldKarp::alphas(Workers& workers) const {
  const std::vector<int> tree = joined(SparseTree(shape_.nodes, edges_, workers).find(penalties_));
  return alpha_values(edges_, tree, penalties_, workers);
}

// A tour less the heavier of one node's two edges is a spanning tree, and that edge is no lighter
// than the node's second lightest. Any node will do, so take the one that gives most.
void HeldKarp::choose_special_node() {
  std::vector<std::array<double, 2>> lightest(shape_.nodes, {kInfinity, kInfinity});
  for (const Edge& edge : edges_) {
    const double weight = penalised(edge, penalties_);
    for (const int node : {edge.a, edge.b}) {
      lightest[node] = {std::min(lightest[node][0], weight),
                        std::min(lightest[node][1], std::max(lightest[node][0], weight))};
    }
  }
  const auto second = [](const auto& two) { return two[1] == kInfinity ? -kInfinity : two[1]; };
  special_ = static_cast<int>(std::ranges::max_element(lightest, {}, second) - lightest.begin());
  special_edges_.clear();
  for (const Edge& edge : edges_) {
    if (edge.a == special_ || edge.b == special_) special_edges_.push_back(edge);
  }
}

void HeldKarp::evaluate(SparseTree& trees, bool choose_special, Workers& workers) {
  excess_.assign(shape_.nodes, -2);
  const auto tally = [&](const Edge& edge) {
    ++excess_[edge.a];
    ++excess_[edge.b];
    return static_cast<double>(edge.cost);
  };
  const auto add = [&](const Edge& edge) { estimate_ += tally(edge); };
  const std::vector<std::vector<int>>& tree = trees.find(penalties_);
  std::vector<double> costs(tree.size() - 1);
  for_each_block(workers, shape_.nodes, [&](const Block& block, int /*worker*/) {
    double cost = 0;
    for (const int edge : tree[block.number]) cost += tally(edges_[edge]);
    costs[block.number] = cost;
  });
  estimate_ = std::accumulate(costs.begin(), costs.end(), 0.0);
  for (const int edge : tree.back()) add(edges_[edge]);
  if (shape_.closed) {
    if (choose_special) choose_special_node();
    TwoLightest<double> lightest;
    for (int k = 0; k < static_cast<int>(special_edges_.size()); ++k) {
      const Edge& edge = special_edges_[k];
      lightest.offer(penalised(edge, penalties_), k);
    }
    add(special_edges_[lightest.nodes[1]]);
  } else {
    const auto [first, last] = cheapest_ends(shape_, penalties_);
    add({first, last, 0});
  }
  for (int node = 0; node < shape_.nodes; ++node) estimate_ += excess_[node] * penalties_[node];
}

std::optional<Cost> HeldKarp::certify(const AllPairs& pairs) {
  std::vector<Cost> penalties(shape_.nodes);
  std::ranges::transform(penalties_, penalties.begin(), [](double p) { return std::llround(p); });
  std::optional<std::vector<Edge>> found = pairs.spanning_tree(penalties);
  if (!found) return std::nullopt;
  std::vector<Edge>& tree = *found;
  Edge closing;
  if (shape_.closed) {
    if (special_edges_.empty() || shape_.nodes <= Block::kNodes) choose_special_node();
    if (std::exchange(row_node_, special_) != special_) row_ = pairs.row(special_);
    TwoLightest<Cost> lightest;
    for (int node = 0; node < shape_.nodes; ++node) {
      if (node != special_) lightest.offer(row_[node].cost + penalties[node], node);
    }
    closing = {special_, lightest.nodes[1], row_[lightest.nodes[1]].cost};
  } else {
    const auto [first, last] = cheapest_ends(shape_, penalties);
    closing = {first, last, 0};
  }
  tree.push_back(closing);

  __extension__ __int128 bound = 0;
  for (const Edge& edge : tree) bound += edge.cost + penalties[edge.a] + penalties[edge.b];
  for (const Cost penalty : penalties) bound -= 2 * penalty;
  if (!shape_.closed) tree.pop_back();
  missing_ = std::move(tree);
  return bound > 0 ? static_cast<Cost>(bound) : 0;
}

Cost HeldKarp::certify_slope(const AllPairs& pairs) {
  const std::vector<Neighbour> row = pairs.row(std::max({shape_.first, shape_.last, 0}));
  std::vector<double> tuned = penalties_;
  std::ranges::transform(row, penalties_.begin(),
                         [](const Neighbour& far) { return -static_cast<double>(far.cost); });
  const Cost bound = certify(pairs).value_or(0);
  penalties_ = std::move(tuned);
  missing_.clear();
  return bound;
}

void HeldKarp::ascend(int steps, double first_size, double last_size, const Budget& budget) {
  // The special node matters less as the nodes grow many.
  const int steps_for_a_special_node = std::max(8, shape_.nodes / 1000);
  take_in_missing();
  SparseTree trees(shape_.nodes, edges_, *budget.workers);
  PenaltySteps stepper(edges_, joined(trees.find(penalties_)), penalties_, pace_,
                       steps >= effort::kAscentStepsWorthSways);
  const double seconds = budget.seconds_left();
  std::vector<double> best = penalties_;
  double best_estimate = -kInfinity;
  for (int step = 0; step <= steps && !budget.spent(); ++step) {
    evaluate(trees, step % steps_for_a_special_node == 0, *budget.workers);
    if (estimate_ > best_estimate) {
      best_estimate = estimate_;
      best = penalties_;
    }
    double done = static_cast<double>(step) / steps;
    if (seconds > 0) done = std::max(done, 1 - budget.seconds_left() / seconds);
    stepper.take(excess_, first_size * std::pow(last_size / first_size, done), penalties_);
    budget.report();
  }
  penalties_ = std::move(best);
  estimate_ = best_estimate;
}

Cost HeldKarp::tune(int steps, const AllPairs& pairs, const Budget& budget) {
  constexpr int kMostPeriods = 12;
  constexpr double kFallInAPeriod = 0.3;
  constexpr double kSoundGap = 0.002;
  constexpr double kUnsoundGap = 0.015;
  const double last_size = pace_.last_size / std::max(steps, 20);
  int periods = std::clamp(steps / effort::kAscentStepsForATree, 1, kMostPeriods);
  int spare_periods = pairs.is_dear ? std::exchange(periods, 1) - 1 : 0;
  Cost best = 0;
  for (double size = pace_.first_size; periods > 0;) {
    const int period_steps = steps / periods;
    if (period_steps > 0 && !budget.spent()) {
      ascend(period_steps, size,
             periods == 1 ? last_size : std::max(last_size, size * kFallInAPeriod),
             budget.share(1.0 / periods));
    }
    const std::optional<Cost> bound = certify(pairs);
    if (!bound) break;
    best = std::max(best, *bound);
    budget.report({}, best);
    if (budget.spent()) break;
    // How much the sparse graph overstates the bound says how often to look.
    const double gap = 1 - static_cast<double>(*bound) / std::max(estimate_, 1.0);
    if (gap > kUnsoundGap && spare_periods > 0) {
      periods = std::exchange(spare_periods, 0);
      size *= kFallInAPeriod;
      continue;
    }
    steps -= period_steps;
    --periods;
    size *= std::pow(last_size / kFallInAPeriod / size, 1.0 / std::max(1, periods));
    if (gap < kSoundGap) periods = (periods + 2) / 3;
  }
  row_node_ = kNone;
  row_ = std::vector<Neighbour>();
  take_in_missing();
  return best;
}

}  // namespace gridtour
