// When an agent stands still under `avoid`, and why. The report and the drawings share this.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <cstdint>
#include <vector>

#include "io/text/stays.hpp"

namespace gridtour {

/// The ticks from one index of the path to a later one, all on one cell.
struct Pause {
  std::int64_t from = 0;
  std::int64_t until = 0;
  bool is_work = false;  ///< A service or depot time. Any other pause is a wait.

  [[nodiscard]] std::int64_t ticks() const { return until - from; }
};

/// In order. There are none in a job without `avoid`.
std::vector<Pause> pauses_of(const Stays& stays, const Route& route);

/// For each stop, the ticks waited from leaving the stop before until leaving this one.
std::vector<std::int64_t> waits_by_stop(const Stays& stays, const Plan& plan, const Route& route);

}  // namespace gridtour
