#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "compile/compile.hpp"
#include "planner/check_travel.hpp"

namespace gridtour::checking {

/// Ends a check at its first fault.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whether a claim is the real cost: to one part in a million, or exactly where that is whole.
bool agrees(double claimed, double real);

/// Replays routes one after another, and remembers which targets they served.
class RouteReplay {
 public:
  RouteReplay(const Job& job, const CompiledJob& compiled, bool states_loads);

  /// What the route really costs. Throws a Fault.
  double cost_of(const CompiledAgent& agent, const Route& route);

  /// A target that could be served, and that no route has served.
  [[nodiscard]] std::optional<int> forgotten_target() const;

 private:
  /// The nodes where a stop may be. Only a bare matrix, whose stops have no `at`, leaves several.
  using Nodes = std::vector<int>;

  /// The part of a route that has been walked.
  struct Walked {
    std::int64_t step = 0;
    double length = 0;  ///< Before `unit_`, so that whole steps add up exactly.
  };

  void find_nodes(const CompiledAgent& agent, const Stop& stop, Nodes& nodes);
  [[nodiscard]] int task_of(int target) const;
  [[nodiscard]] bool is_at(int node, const Position& at) const;
  void carry(const CompiledAgent& agent, const Stop& stop, Load& load) const;

  [[nodiscard]] Cell cell_of(Point point) const;
  void walk_to(std::int64_t step, const Route& route, Walked& walked) const;
  void walk_to_stop(const Route& route, std::size_t index, int node, Walked& walked) const;
  void finish_path(const CompiledAgent& agent, const Route& route, Walked& walked) const;

  [[nodiscard]] double distance(int from, int to);
  double leg_length(const Nodes& from, Nodes& to, double claimed);

  const Job& job_;
  const CompiledJob& compiled_;
  bool states_loads_;
  double unit_;
  std::optional<GridRules> rules_;
  std::vector<int> tasks_;    ///< For each target; kNone if it cannot be served.
  std::vector<bool> served_;  ///< For each task.
};

}  // namespace gridtour::checking
