#pragma once

#include <gridtour/plan.hpp>

#include <set>
#include <vector>

#include "check/places.hpp"

namespace gridtour::checking {

/// An agent keeps to the region of its start, or else of its end. Those with neither are free, and
/// share one region.
class AgentRegions {
 public:
  explicit AgentRegions(const Places& places);

  /// Whether the free agents have several regions to choose from.
  [[nodiscard]] bool is_tied() const { return choices_.size() > 1; }

  /// Holds the free agents to the choice that they begin in.
  void follow(const Places& places, const Plan& plan);

  [[nodiscard]] std::set<int> all() const;
  /// kNone if no agent is free.
  [[nodiscard]] int of_free_agents() const { return choices_.empty() ? kNone : choices_.back(); }

 private:
  std::set<int> anchored_;
  std::vector<int> choices_;  ///< For the free agents, who are in the last; empty if none is free.
};

}  // namespace gridtour::checking
