#pragma once

#include <vector>

#include "check/depot_index.hpp"
#include "check/places.hpp"
#include "check/reach.hpp"

namespace gridtour::checking {

/// Tells which of the job's sites a plan's stop means.
class StopSites {
 public:
  StopSites(const Job& job, const Places& places, const Reach& reach)
      : job_(job), places_(places), reach_(reach), depots_(places, reach) {}

  /// Only a bare matrix, whose stops have no `at`, leaves several. The agent has this kind of stop,
  /// and its target exists. Throws a Fault if it is not where it may be.
  [[nodiscard]] std::vector<int> of(const Stop& stop, const AgentEnds& agent) const;

 private:
  [[nodiscard]] std::vector<int> candidates(const Stop& stop, const AgentEnds& agent) const;
  [[nodiscard]] int site_at(const Position& at, const std::vector<int>& sites) const;

  const Job& job_;
  const Places& places_;
  const Reach& reach_;
  DepotIndex depots_;
};

}  // namespace gridtour::checking
