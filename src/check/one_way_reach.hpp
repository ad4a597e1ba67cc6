#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "check/components.hpp"
#include "check/places.hpp"
#include "job/load.hpp"

namespace gridtour::checking {

/// On a one-way floor, being in a target's region is not enough: one agent must get to it, and on
/// to its end, through a depot if there is a load.
class OneWayReach {
 public:
  /// `free_region` is that of the agents with no start and no end.
  OneWayReach(const Job& job, const Places& places, int free_region);

  /// Why no agent can serve the target from this site, even if it were the only one.
  [[nodiscard]] std::optional<Reason> bars(int target, int site) const;
  /// The same for a target with `to`, between two sites of one region.
  [[nodiscard]] std::optional<Reason> bars_pair(int target, int pickup, int delivery) const;
  [[nodiscard]] bool ends_are_reached() const { return ends_are_reached_; }
  /// Whether one can walk from each of the marked sites to each other.
  [[nodiscard]] bool are_joined(const std::vector<bool>& sites) const;

 private:
  /// The agents that have their starts in one component, and their ends in one.
  struct Fleet {
    Components::Set reached;
    Components::Set leads_on;
    Load capacity = 0;
  };

  [[nodiscard]] int component_of(int site) const;
  /// For the agents with their start and end in these components, either of which may be kNone.
  void add_agents(int start, int end, Load capacity);

  const Job& job_;
  const Places& places_;
  int free_region_;
  std::shared_ptr<const Components> components_;
  /// For each component: whether an agent can pass through, and the most that it can take from
  /// there to a depot.
  std::vector<bool> is_passed_;
  std::vector<std::optional<Load>> most_load_;
  std::vector<Fleet> fleets_;  ///< Only in a job with deliveries.
  bool ends_are_reached_ = true;
};

}  // namespace gridtour::checking
