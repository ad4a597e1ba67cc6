// The cheapest way for one agent to serve each subset of some tasks: the subset programme of Held
// and Karp (1962), whose states also keep each load on board that no cheaper way undercuts.
// O(2^n p^2) time and O(2^n p) memory for n tasks with p places in all; practical to n = 20.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour::vrp {

/// A bit for each of a list of tasks.
using Subset = std::uint32_t;

class SubsetPaths {
 public:
  /// The agent must not loop.
  SubsetPaths(const Problem& problem, const CostMatrix& matrix, const CompiledAgent& agent,
              std::span<const int> tasks);

  /// False if the budget, or the memory for loads, ran out.
  bool fill(const Budget& budget);

  /// From the agent's start to its end; kUnreachable if it cannot serve these tasks.
  [[nodiscard]] Cost cost(Subset served) const;
  [[nodiscard]] Itinerary itinerary(Subset served) const;

 private:
  struct Label {
    Cost cost = 0;
    Load load = 0;
  };
  /// The last step of a way: the place that it leaves, and the cost on arrival.
  struct Step {
    int place = 0;
    Cost cost = kUnreachable;
    bool unloads = false;
  };

  // Place number `size()` stands for the start where a leg leaves it, and the end where one
  // arrives.
  [[nodiscard]] int size() const { return static_cast<int>(places_.size()); }
  [[nodiscard]] std::size_t leg(int from, int to) const {
    return static_cast<std::size_t>(to) * (size() + 1) + from;
  }
  [[nodiscard]] std::size_t state(Subset served, int place) const {
    return static_cast<std::size_t>(served) * size() + place;
  }

  [[nodiscard]] int node_left(int place) const {
    return place == size() ? agent_.start : places_[place].node;
  }
  [[nodiscard]] int node_reached(int place) const {
    return place == size() ? agent_.end : places_[place].node;
  }

  void measure_legs();
  void list_places(Subset served, std::vector<int>& places) const;
  [[nodiscard]] std::span<const Label> labels(Subset served, int place) const;
  [[nodiscard]] Cost cheapest(Subset served, int place, Load most) const;
  void extend_unloaded(Subset served, std::span<const int> inside);
  void fill_loaded(Subset served, std::span<const int> inside, std::vector<Label>& front);
  void gather_labels(Subset before, int to, std::span<const int> inside,
                     std::vector<Label>& front) const;
  /// The best way to arrive with no more than `most` on board.
  [[nodiscard]] Step step_to(Subset before, int to, Load most) const;

  const Problem& problem_;
  const CostMatrix& matrix_;
  CompiledAgent agent_;
  bool carries_;
  Subset all_;
  std::vector<Visit> places_;
  std::vector<Subset> bits_;  ///< For each place, its task.
  std::vector<Load> loads_;   ///< For each place.
  std::vector<Cost> direct_;
  std::vector<Cost> unloading_;  ///< The same legs by way of a depot.
  std::vector<Cost> cheapest_;   ///< For each state, whatever the load.
  std::vector<std::uint32_t> label_starts_;
  std::vector<Label> labels_;  ///< For each state, by rising cost and falling load.
};

}  // namespace gridtour::vrp
