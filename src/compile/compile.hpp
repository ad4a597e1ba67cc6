// Compiling turns a job into a routing problem: it validates the job, resolves names and
// positions to nodes, and sets aside the targets that cannot be served.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/interval.hpp"
#include "compile/locator.hpp"
#include "job/precedence.hpp"
#include "problem/problem.hpp"

namespace gridtour {

/// A node that serves a target, or its delivery, as one of the job's bins.
struct BinAtNode {
  bool is_delivery = false;
  int target = 0;
  int node = 0;
  const std::string* name = nullptr;  ///< In the job.
};

struct CompiledJob {
  std::optional<Map> map;  ///< The walkable map.
  Moves moves = Moves::four;
  std::vector<Cell> cells;          ///< On a map: where each node is.
  int dimensions = 2;               ///< With no map: the coordinates of each node,
  std::vector<double> coordinates;  ///< one node after another.

  std::vector<BinAtNode> bins;  ///< By target, with the deliveries last; only if stops name bins.

  int nodes = 0;
  ProblemDraft draft;  ///< A `Context` takes it away.

  /// How many regions are equally open to the agents with no start or end: each holds the same
  /// targets, and none holds more. The problem is that of one of them.
  int region_choices = 1;

  bool feasible = true;  ///< False if an end is cut off, or a target is unserved without leave.
  std::vector<std::string> warnings;  ///< Those that arise while it is planned.

  /// Where a node is, in the units of the job's positions.
  [[nodiscard]] Position position_of(int node) const;
  /// Null if the stop names no bin.
  [[nodiscard]] const std::string* bin_at(const Stop& stop, int node) const;
};

/// What ties an agent to a region; kNone if it is free to choose one.
inline int anchor_of(const CompiledAgent& agent) {
  return agent.start != kNone ? agent.start : agent.end;
}

/// An optional target is skipped, unless its name is unknown: that is likely to be a slip.
Unserved unserved_target(const Job& job, int target, Reason reason, std::string hint = "");

/// Finds the job's places once, and then makes the problem of each region that may be chosen.
class Compiler {
 public:
  /// Throws InputError if the job is bad. `start_pattern` names an agent's own start in messages.
  explicit Compiler(const Job& job, std::string_view start_pattern = "agent {}'s start");

  [[nodiscard]] int region_choices() const { return std::max(1, static_cast<int>(tied_.size())); }
  /// Whether agents with no start or end passed over a region that holds other targets.
  [[nodiscard]] bool has_rival_regions() const { return has_rival_regions_; }
  /// These two are the same for every choice.
  [[nodiscard]] const std::vector<Unserved>& unserved() const { return unserved_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// In time that grows with the places in the agents' regions, not with all the job's.
  CompiledJob compile(int region_choice);

 private:
  /// A site that serves a call. Call k is target k, and the deliveries follow the targets.
  struct Serving {
    int site = 0;
    int call = 0;
  };

  void add_agents(std::string_view start_pattern);
  void locate_targets();
  void snap_starts_and_ends();
  void choose_regions();
  void snap_depots_and_targets();
  // These are in servable.cpp.
  class Access;
  void sort_out_targets();
  std::optional<Unserved> admit(int target, const Access& access);
  void leave_out_heavy_orders(std::vector<Unserved>& left_out) const;
  void explain(std::vector<Unserved>& left_out, const Access& access);

  [[nodiscard]] int targets() const { return static_cast<int>(job_.targets.size()); }
  [[nodiscard]] int calls() const { return targets() + static_cast<int>(senders_.size()); }
  [[nodiscard]] int target_of(int call) const {
    return call < targets() ? call : senders_[call - targets()];
  }
  /// The call of a target's delivery; kNone if it has none.
  [[nodiscard]] int delivery_of(int target) const;
  [[nodiscard]] Whereabouts whereabouts_of(int call) const;
  [[nodiscard]] Load depot_load_of(int call) const;
  [[nodiscard]] auto sites_of(int call) const {
    return Interval{site_starts_[call], site_starts_[call + 1]};
  }

  const Job& job_;
  std::vector<std::string> warnings_;
  std::optional<Map> map_;
  Locator locator_;
  std::vector<CompiledAgent> agents_;  // These two hold sites in place of nodes.
  std::vector<int> depots_;
  std::vector<int> senders_;  // The targets that have a delivery.
  std::vector<std::vector<int>> predecessors_;
  std::vector<int> site_starts_;  // These two are for each call.
  std::vector<std::optional<Reason>> faults_;
  std::vector<int> tied_;           // The regions that agents with no start or end may choose.
  std::map<int, Load> capacities_;  // The largest in each region that has a start or an end.
  std::vector<Serving> fixed_;      // In those regions,
  std::map<int, std::vector<Serving>> optional_;  // and in the others that may be chosen.
  std::vector<Unserved> unserved_;
  bool feasible_ = true;
  bool has_rival_regions_ = false;
  std::vector<int> nodes_of_sites_;
};

}  // namespace gridtour
