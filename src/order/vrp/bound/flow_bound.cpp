#include "order/vrp/bound/flow_bound.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>

#include "order/tsp/bound/plain_tree.hpp"

namespace gridtour {
namespace {

/// Far more than the rounding of shares and of sums, and far less than matters.
constexpr double kRoundingMargin = 1e-9;
/// The penalties begin as these shares of the distance to the depot.
constexpr double kFirstSlope = 0.8;
constexpr double kFirstRingSlope = 0.1;

class FlowBound {
 public:
  explicit FlowBound(const FlowBoundInput& input)
      : input_(input),
        size_(static_cast<int>(input.shares.size())),
        near_(input.near),
        tasks_(size_ + 1) {
    for (int task = 0; task < size_; ++task) {
      near_.push_back({task, size_, input.to_depot[task]});
      tasks_[task].share = input.shares[task];
      tasks_[task].potential = kFirstSlope * static_cast<double>(input.to_depot[task]);
    }
    std::erase_if(near_, [&](const Edge& edge) { return is_overloaded(edge.a, edge.b); });
    draw_rings();
    set_heights();
  }

  /// The mean distance to the nearest task.
  [[nodiscard]] double scale() const {
    std::vector<Cost> nearest = input_.to_depot;
    for (const Edge& edge : input_.near) {
      for (const int task : {edge.a, edge.b}) {
        if (edge.cost > 0) nearest[task] = std::min(nearest[task], edge.cost);
      }
    }
    return std::accumulate(nearest.begin(), nearest.end(), 0.0) / size_;
  }

  /// A true bound; absent if the budget is spent first. The tree's edges become near pairs.
  std::optional<double> certify(const Budget& budget) {
    struct Outside {
      int task;
      int from;
      double weight;
    };
    std::vector<Outside> outside;
    double bound = constant();
    for (int task = 0; task < size_; ++task) {
      outside.push_back({task, size_, depot_weight(task)});
      bound += std::min(0.0, depot_weight(task));
    }
    for (auto next = std::ranges::min_element(outside, {}, &Outside::weight); !outside.empty();) {
      if (budget.spent()) return std::nullopt;
      const Outside joined = *next;
      *next = outside.back();
      outside.pop_back();
      bound += joined.weight;
      if (joined.from != size_) add_near(joined.task, joined.from);
      next = outside.begin();
      for (auto other = outside.begin(); other != outside.end(); ++other) {
        const double weight = static_cast<double>(input_.distance(joined.task, other->task)) +
                              extra(joined.task, other->task);
        if (weight < other->weight && !is_overloaded(joined.task, other->task)) {
          *other = {other->task, joined.task, weight};
        }
        if (other->weight < next->weight) next = other;
      }
    }
    return bound - kRoundingMargin * (std::abs(bound) + magnitude());
  }

  void step(double size) {
    constexpr double kInertia = 0.9;
    constexpr double kFlowPace = 4;
    constexpr double kRingPace = 0.02;
    weighted_ = near_;
    for (Edge& edge : weighted_) edge.cost += static_cast<Cost>(extra(edge.a, edge.b));
    std::vector<double> degrees(size_ + 1);
    std::vector<double> outflows(size_ + 1);
    std::vector<double> crossings(rings_.size() + 1);  // As differences from the ring before.
    const auto use = [&](int a, int b) {
      ++degrees[a];
      ++degrees[b];
      if (tasks_[a].potential < tasks_[b].potential) std::swap(a, b);
      outflows[a] += 1 - 2 * tasks_[b].share;
      outflows[b] -= 1 - 2 * tasks_[b].share;
      ++crossings[std::min(tasks_[a].rings, tasks_[b].rings)];
      --crossings[std::max(tasks_[a].rings, tasks_[b].rings)];
    };
    for (const int edge : trees_.find(weighted_, std::vector<double>(size_ + 1))) {
      use(near_[edge].a, near_[edge].b);
    }
    const auto move = [&](double& pace, double slope) {
      return size * (pace = kInertia * pace + (1 - kInertia) * std::clamp(slope, -4.0, 4.0));
    };
    for (int task = 0; task < size_; ++task) {
      if (depot_weight(task) < 0) use(task, size_);
    }
    for (int k = 0; k < size_; ++k) {
      Task& task = tasks_[k];
      task.penalty += move(task.penalty_pace, degrees[k] - 2);
      task.potential += kFlowPace * move(task.potential_pace, 2 * task.share - outflows[k]);
    }
    std::partial_sum(crossings.begin(), crossings.end(), crossings.begin());
    for (std::size_t k = 0; k < rings_.size(); ++k) {
      Ring& ring = rings_[k];
      const double slope = (ring.crossings - crossings[k]) / std::sqrt(ring.crossings);
      ring.penalty = std::max(0.0, ring.penalty + kRingPace * move(ring.pace, slope));
    }
    set_heights();
  }

 private:
  /// The depot is one too, with nothing but zeros.
  struct Task {
    double share = 0;
    double penalty = 0;
    double potential = 0;
    double height = 0;  // The sum of the penalties of the rings that it lies beyond.
    int rings = 0;
    double penalty_pace = 0;
    double potential_pace = 0;
  };
  struct Ring {
    double crossings = 0;  // The least that any plan has.
    double penalty = 0;
    double pace = 0;
  };

  /// A ring lies just inside a task whose load, with those beyond, needs one more trip.
  void draw_rings() {
    constexpr double kMostRings = 40;
    std::vector<int> order(size_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int task) { return input_.to_depot[task]; });
    std::vector<double> trips(size_ + 1);
    double beyond = 0;
    for (int k = size_; k-- > 0;) {
      beyond += tasks_[order[k]].share;
      trips[k] = std::ceil(beyond * (1 - kRoundingMargin));
    }
    const double spacing = std::ceil(trips[0] / kMostRings);
    for (int k = 0, inner = kNone; k < size_; ++k) {
      if (k == 0 || (trips[k] > trips[k + 1] && std::fmod(trips[k], spacing) == 0)) {
        const Cost width =
            input_.to_depot[order[k]] - (inner == kNone ? 0 : input_.to_depot[inner]);
        rings_.push_back({2 * trips[k], kFirstRingSlope * static_cast<double>(width)});
        inner = order[k];
      }
      tasks_[order[k]].rings = static_cast<int>(rings_.size());
    }
  }

  void set_heights() {
    std::vector<double> heights{0};
    for (const Ring& ring : rings_) heights.push_back(heights.back() + ring.penalty);
    for (Task& task : tasks_) task.height = heights[task.rings];
  }

  [[nodiscard]] bool is_overloaded(int a, int b) const {
    return tasks_[a].share + tasks_[b].share > 1 + kRoundingMargin;
  }

  /// What the penalties add to a leg.
  [[nodiscard]] double extra(int a, int b) const {
    const Task& p = tasks_[a];
    const Task& q = tasks_[b];
    const double fall = p.potential - q.potential;
    return p.penalty + q.penalty - std::abs(p.height - q.height) -
           std::max(fall * (1 - 2 * q.share), fall * (2 * p.share - 1));
  }
  [[nodiscard]] double depot_weight(int task) const {
    return static_cast<double>(input_.to_depot[task]) + extra(task, size_);
  }

  [[nodiscard]] double constant() const {
    double sum = 0;
    for (const Task& task : tasks_) sum += 2 * (task.share * task.potential - task.penalty);
    for (const Ring& ring : rings_) sum += ring.crossings * ring.penalty;
    return sum;
  }
  [[nodiscard]] double magnitude() const {
    double sum = 0;
    for (const Task& task : tasks_)
      sum += std::abs(task.potential) + std::abs(task.penalty) + task.height;
    return sum;
  }

  void add_near(int a, int b) {
    if (known_.empty()) {
      for (const Edge& edge : near_) known_.insert(std::minmax(edge.a, edge.b));
    }
    if (known_.insert(std::minmax(a, b)).second) near_.push_back({a, b, input_.distance(a, b)});
  }

  const FlowBoundInput& input_;
  int size_;
  std::vector<Edge> near_;
  std::set<std::pair<int, int>> known_;
  std::vector<Edge> weighted_;
  std::vector<Task> tasks_;
  std::vector<Ring> rings_;  // From the depot outwards.
  PlainTree trees_;
};

}  // namespace

Cost flow_bound(const FlowBoundInput& input, const Budget& budget) {
  constexpr double kFirstSize = 0.5;
  constexpr double kLastSize = 0.02;
  FlowBound bound(input);
  const double scale = bound.scale();
  const int steps = input.steps;
  double best = 0;
  for (int look = 1, step = 0; look <= input.looks; ++look) {
    for (; step < steps * look / input.looks && !budget.spent(); ++step) {
      bound.step(scale * kFirstSize * std::pow(kLastSize / kFirstSize, 1.0 * step / steps));
    }
    best = std::max(best, bound.certify(budget).value_or(0));
    budget.report();
  }
  return static_cast<Cost>(best);
}

}  // namespace gridtour
