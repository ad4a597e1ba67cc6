// Hub labels by pruned searches (Akiba, Iwata and Yoshida, 2013): each node lists its distance to a
// few hubs, so that any two nodes share one on a shortest way between them. A distance then takes
// well under a microsecond. A label has about log n hubs in a maze, and sqrt(n) on open floor.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"

namespace gridtour {

class HubLabels {
 public:
  struct Entry {
    int hub = 0;
    Cost cost = 0;
  };

  /// `backward` has the arcs of `forward` turned round; it is null if they are the same. Absent if
  /// the labels would take more than this much work, or if the budget is spent first.
  static std::optional<HubLabels> build(const NeighbourLists& forward,
                                        const NeighbourLists* backward, double most_work,
                                        const Budget& budget);

  /// The hubs that the node leads to, and those that lead to it.
  [[nodiscard]] std::span<const Entry> out_of(int node) const { return out_[node]; }
  [[nodiscard]] std::span<const Entry> into(int node) const {
    return in_.empty() ? out_[node] : in_[node];
  }
  [[nodiscard]] int size() const { return static_cast<int>(out_.size()); }

 private:
  friend class LabelBuilder;

  std::vector<std::vector<Entry>> out_;
  std::vector<std::vector<Entry>> in_;  // Empty if the same.
};

/// Compares labels by spreading one over a table of hubs, where it stays for the next query. For
/// one thread.
class SpreadLabel {
 public:
  using Label = std::span<const HubLabels::Entry>;

  [[nodiscard]] bool holds(Label label) const { return label.data() == label_.data(); }

  void spread(Label label, int hubs) {
    if (costs_.empty()) costs_.assign(hubs, kUnreachable);
    clear();
    label_ = label;
    for (const auto& entry : label) costs_[entry.hub] = entry.cost;
  }
  void clear() {
    for (const auto& entry : std::exchange(label_, {})) costs_[entry.hub] = kUnreachable;
  }

  [[nodiscard]] Cost distance(Label other) const {
    Cost least = kUnreachable;
    for (const auto& entry : other) least = std::min(least, costs_[entry.hub] + entry.cost);
    return least;
  }
  [[nodiscard]] bool is_within(Label other, Cost limit) const {
    return std::ranges::any_of(
        other, [&](const auto& entry) { return costs_[entry.hub] + entry.cost <= limit; });
  }

 private:
  std::vector<Cost> costs_;
  Label label_;
};

}  // namespace gridtour
