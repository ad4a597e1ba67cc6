// Routes, plans and groups, added up.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <cstddef>
#include <optional>

#include "io/text/stays.hpp"

namespace gridtour::io {

struct Tally {
  std::size_t targets = 0;
  std::size_t deliveries = 0;
  std::size_t orders = 0;
  std::size_t trips = 0;
  std::size_t busy_agents = 0;  ///< Those that serve anything.
  double walked = 0;
  double heaviest = 0;
  double seconds =
      0;  ///< The agents' time, of which the next two are parts. 0 with no speed or clock.
  double waiting = 0;
  double working = 0;
  std::size_t skipped = 0;
  double prizes_won = 0;
  double prizes_left = 0;
  std::optional<double> length;  ///< Of the routes that give one.
  /// Under `avoid`: the ticks that are neither steps nor work, and the agents that have any.
  std::size_t ticks_waited = 0;
  std::size_t waiting_agents = 0;

  void add(const Job& job, const Stays& stays, const Plan& plan, const Route& route);
  void add(const Job& job, const Plan& plan);
};

/// The groups that have a plan. Their costs add up, but under `finish`, where the latest counts.
struct Totals {
  Tally tally;
  std::size_t planned = 0;
  std::size_t proved = 0;
  double cost = 0;
  std::optional<double> bound = 0;
  std::optional<Baselines> baselines = Baselines{0, 0, 0, 0};  ///< Only those that every group has.
  bool timed = false;
  bool carries = false;

  void add(const Job& job, const Plan& plan);
};

}  // namespace gridtour::io
