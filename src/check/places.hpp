// Where a job's names and positions are.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <optional>
#include <string>
#include <vector>

#include "base/none.hpp"
#include "check/floor.hpp"

namespace gridtour::checking {

/// Somewhere to stand. Several sites may be at one position.
struct Site {
  const Position* given = nullptr;  ///< In the job; null for a side of a bin.
  Cell cell{};                      ///< Only on a map.
  int region = 0;                   ///< With no map, all is one region.
  bool snapped = false;
  const std::string* bin = nullptr;  ///< In the job; null for a bare position.
};

/// The sites of an agent's start and end, or kNone.
struct AgentEnds {
  int start = kNone;
  int end = kNone;
  bool loops = false;  ///< It has no start, and returns to its first stop.

  /// The site that ties the agent to a region; kNone if it is free to choose one.
  [[nodiscard]] int anchor() const { return start != kNone ? start : end; }
};

/// Consecutive sites, for a loop. Clang 14 cannot compile libstdc++'s `views::iota`.
struct SiteRange {
  struct Iterator {
    int site = 0;
    int operator*() const { return site; }
    void operator++() { ++site; }
    bool operator==(const Iterator&) const = default;
  };

  int first = 0;
  int past_last = 0;

  [[nodiscard]] Iterator begin() const { return {first}; }
  [[nodiscard]] Iterator end() const { return {past_last}; }
};

struct Places {
  std::optional<Floor> floor;
  std::vector<Site> sites;  ///< Depots, starts and ends, each target's, and each delivery's.
  std::vector<int> depots;
  std::vector<AgentEnds> agents;
  std::vector<int> first_sites;  ///< Of each target, and then the number of sites.
  std::vector<Reason> reasons;   ///< For each target: why it is unserved, if no agent gets to it.
  /// The same two for the targets' deliveries. They are empty if the job has none.
  std::vector<int> first_delivery_sites;
  std::vector<std::optional<Reason>> delivery_reasons;  ///< Absent for a target with none.

  [[nodiscard]] int targets() const { return static_cast<int>(reasons.size()); }
  [[nodiscard]] SiteRange sites_of(int target) const {
    return {first_sites[target], first_sites[target + 1]};
  }
  [[nodiscard]] bool has_delivery(int target) const {
    return !delivery_reasons.empty() && delivery_reasons[target];
  }
  [[nodiscard]] SiteRange delivery_sites_of(int target) const {
    if (first_delivery_sites.empty()) return {};
    return {first_delivery_sites[target], first_delivery_sites[target + 1]};
  }
  [[nodiscard]] bool is_of_a_target(int site) const { return site >= first_sites.front(); }
  [[nodiscard]] int region_of(int site) const { return sites[site].region; }
};

/// Snaps each position on a wall to the nearest floor. Throws InputError if the job is bad. The job
/// must outlive the result.
Places find_places(const Job& job);

}  // namespace gridtour::checking
