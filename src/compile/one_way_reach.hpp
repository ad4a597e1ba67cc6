#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compile/locator.hpp"
#include "problem/problem.hpp"
#include "travel/grid/components.hpp"

namespace gridtour {

/// Where the agents that have a start or an end can go on one-way floor, and still finish.
class OneWayReach {
 public:
  /// The agents and depots hold sites.
  OneWayReach(const Locator& locator, std::span<const CompiledAgent> agents,
              std::span<const int> depots);

  /// The largest capacity among the agents that can call at the site, and with a load go on to a
  /// depot. Absent if there is none.
  [[nodiscard]] std::optional<Load> capacity_at(int site, bool is_loaded) const;

 private:
  [[nodiscard]] int component_of(int site) const {
    return site == kNone ? kNone : components_.at(locator_.cell(site));
  }

  const Locator& locator_;
  const Components& components_;
  std::vector<Load> unloaded_;  // For each component; kNone if no agent can call there.
  std::vector<Load> loaded_;
};

}  // namespace gridtour
