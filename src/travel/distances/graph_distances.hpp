// Distances on a map with no matrix. Each stop is joined to its near neighbours by true paths; any
// other pair is measured through that graph, on demand. Such a distance is the length of a real
// walk, so it is never too short, and a good route has almost no legs that need one. Where
// far pairs are many, or their searches wide, hub labels give the same distances at once.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"
#include "problem/graph_search.hpp"
#include "travel/distances/hub_labels.hpp"
#include "travel/distances/open_ground.hpp"

namespace gridtour {

struct StopGraph {
  NeighbourLists neighbours;
  std::vector<Cell> cells;
  std::vector<int> regions;
  std::vector<Cost> radii;  ///< No node that is missing from a node's list is nearer than this.
  std::vector<std::vector<Cost>> hub_rows;
  std::vector<int> hub_numbers;         ///< For each node, its exact row in `hub_rows`, or kNone.
  std::vector<Neighbour> nearest_hubs;  ///< For each node; empty if every hub has a row.
  OpenGround open_ground;
};

class GraphDistances {
 public:
  static constexpr bool kSearches = true;

  /// The labels, of that graph, are optional.
  explicit GraphDistances(std::shared_ptr<const StopGraph> graph,
                          std::shared_ptr<const HubLabels> labels = nullptr)
      : graph_(std::move(graph)), labels_(std::move(labels)), search_(graph_->neighbours) {}

  [[nodiscard]] const StopGraph& graph() const { return *graph_; }
  [[nodiscard]] int size() const { return graph_->neighbours.size(); }
  Cost operator()(int a, int b) { return below(a, b, kUnreachable); }
  [[nodiscard]] Cost at_least(int a, int b) const {
    return graph_->open_ground(graph_->cells[a], graph_->cells[b]);
  }

  [[gnu::always_inline]] Cost below(int a, int b, Cost limit) {
    Known& known = look_up(a, b);
    if (!known.is_exact && known.cost < limit) search(a, b, limit, known);
    return std::min<Cost>(known.cost, limit);
  }
  [[gnu::always_inline]] Cost estimate(int a, int b) {
    const Known& known = look_up(a, b);
    return known.was_searched ? unlisted_bound(a, b) : known.cost;
  }

  /// Does nothing if they would take more than this much work.
  void add_labels(double most_work, const Budget& budget);
  /// Every distance, for graphs small enough to store them; absent if the budget is spent first.
  [[nodiscard]] std::optional<CostMatrix> matrix(const Budget& budget) const;

 private:
  struct Known {
    std::uint64_t pair = ~std::uint64_t{0};
    Cost cost : 62 = 0;  ///< A bound, unless it is exact.
    bool is_exact : 1 = false;
    bool was_searched : 1 = false;
  };

  [[gnu::always_inline]] Known& look_up(int a, int b) {
    if (cache_.empty()) [[unlikely]]
      make_cache();
    const auto pair = static_cast<std::uint64_t>(std::min(a, b)) << 32 | std::max(a, b);
    Known& known = cache_[pair * 0x9e3779b97f4a7c15 >> cache_shift_];
    if (known.pair != pair) [[unlikely]] {
      known = without_search(a, b);
      known.pair = pair;
    }
    return known;
  }
  [[nodiscard]] Cost unlisted_bound(int a, int b) const {
    return std::max({graph_->radii[a], graph_->radii[b], at_least(a, b)});
  }
  void make_cache();
  Known without_search(int a, int b);
  Cost by_labels(int a, int b);
  void search(int a, int b, Cost limit, Known& known);

  std::shared_ptr<const StopGraph> graph_;
  std::shared_ptr<const HubLabels> labels_;
  SpreadLabel spread_;
  GraphSearch search_;
  int last_goal_ = kNone;
  std::vector<Known> cache_;
  int cache_shift_ = 0;
};

}  // namespace gridtour
