// Gives the tasks around a step's changes the best places for their new order (the cluster
// optimisation of Fischetti, Salazar and Toth, 1997): a shortest path through each stretch's layers
// of places. Where tasks have many places, only the most promising few of a layer go on.
#pragma once

#include <algorithm>
#include <vector>

#include "order/vrp/search/search_state.hpp"

namespace gridtour::vrp {

template <Distances D, RouteModel M>
class Rechoose {
 public:
  explicit Rechoose(SearchState<D, M>& state)
      : state_(state),
        routes_(state.routes),
        is_marked_(state.problem.has(Feature::choices) ? routes_.tasks() : 0) {}

  void operator()() {
    for (const int task : state_.removed) mark_around(task);
    for (const int left : state_.gaps) mark_around(left);
    for (const int task : marked_) {
      const int left = routes_.stop(task).previous;
      if (!is_marked(left)) choose_after(left);
    }
    for (const int task : marked_) is_marked_[task] = 0;
    marked_.clear();
  }

 private:
  static constexpr int kReach = 2;
  static constexpr std::ptrdiff_t kWidestLayer = 8;

  struct Label {
    int node = 0;
    int previous = kNone;
    Cost cost = 0;
    Cost promise = 0;  ///< With a bound on the rest of the stretch.
  };

  [[nodiscard]] bool is_marked(int stop) const {
    return routes_.is_task(stop) && is_marked_[stop] != 0;
  }

  void mark_around(int stop) {
    if (routes_.stop(stop).trip == kNoTrip) return;
    if (routes_.trip(routes_.stop(stop).trip).agent == kNone) return;
    for (int k = 0; k < kReach && routes_.is_task(stop); ++k) stop = routes_.stop(stop).previous;
    if (!routes_.is_task(stop)) stop = routes_.stop(stop).next;
    for (int k = 0; k <= 2 * kReach && routes_.is_task(stop); ++k, stop = routes_.stop(stop).next) {
      if (std::exchange(is_marked_[stop], 1) == 0) marked_.push_back(stop);
    }
  }

  void choose_after(int left) {
    Cost present = routes_.stop(left).after;
    int right = routes_.stop(left).next;
    for (; is_marked(right); right = routes_.stop(right).next) present += routes_.stop(right).after;
    const int goal = routes_.stop(right).node;

    labels_.assign(1, {routes_.stop(left).node});
    std::ptrdiff_t layer = 0;
    for (int task = routes_.stop(left).next; task != right; task = routes_.stop(task).next) {
      const std::ptrdiff_t next = std::ssize(labels_);
      for (const int node : state_.problem.places(task)) {
        if (!state_.can_reach(routes_.stop(task).trip, node)) continue;
        const Cost rest = routes_.at_least(node, goal);
        if (routes_.at_least(labels_.front().node, node) + rest < present) {
          extend(layer, next, node, rest, present);
        }
      }
      layer = next;
      if (std::ssize(labels_) - layer <= kWidestLayer) continue;
      std::ranges::partial_sort(labels_.begin() + layer, labels_.begin() + layer + kWidestLayer,
                                labels_.end(), {},
                                [](const Label& own) { return std::pair(own.promise, own.node); });
      labels_.resize(layer + kWidestLayer);
    }
    if (!extend(layer, std::ssize(labels_), goal, 0, present)) return;
    for (int label = labels_.back().previous; label > 0; label = labels_[label].previous) {
      right = routes_.stop(right).previous;
      routes_.move_task(right, labels_[label].node);
    }
  }

  /// Adds the best way to a node from a layer, if it may beat `present`.
  bool extend(std::ptrdiff_t first, std::ptrdiff_t end, int node, Cost rest, Cost present) {
    Label best{node, kNone, present - rest};
    for (std::ptrdiff_t k = first; k < end; ++k) {
      const Cost cost = labels_[k].cost + routes_.estimate_into(labels_[k].node, node);
      if (cost < best.cost) best = {node, static_cast<int>(k), cost, cost + rest};
    }
    if (best.previous != kNone) labels_.push_back(best);
    return best.previous != kNone;
  }

  SearchState<D, M>& state_;
  Routes<D, M>& routes_;
  std::vector<std::uint8_t> is_marked_;
  std::vector<int> marked_;
  std::vector<Label> labels_;
};

}  // namespace gridtour::vrp
