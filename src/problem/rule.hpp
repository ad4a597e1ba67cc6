// A rule that routes must keep, beyond load and ties. It is written once, as a summary of a stretch
// of route that joins with its neighbour in constant time (Vidal, Crainic, Gendreau and Prins,
// 2013): see summary_rule.hpp. Every method learns it through this interface.
// It must be monotone: a shorter leg never breaks it, since paths may be shorter than searches
// assume.
#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "problem/cost.hpp"
#include "problem/features.hpp"

namespace gridtour {

class RouteLists;

/// A stop, as a rule sees it. A route is a `start` and then its trips. Each runs from a
/// `begin_trip` to a `reach_depot` or, if it is the last, to the `end`.
struct Event {
  enum class Kind : std::uint8_t { start, begin_trip, task, delivery, reach_depot, end };

  Kind kind = Kind::task;
  int target = kNone;  ///< A task's or a delivery's, in the job.
  Cost leg = 0;        ///< From the event before.
};

/// What rules say of a route. Both are in units of cost.
struct Judgement {
  double excess = 0;  ///< By how much they are broken; infinite if there is no such measure.
  double finish = 0;  ///< When the agent is done, if a rule keeps the time.

  void operator+=(const Judgement& other) {
    excess += other.excess;
    finish += other.finish;
  }
};

/// Events in place of what lies between two stops of one route. A `reach_depot` among them begins
/// a new trip.
struct Splice {
  int left = kNone;
  std::span<const Event> middle{};
  Cost leg = 0;  ///< From the last of them.
  int right = kNone;
  Cost change = 0;  ///< In the route's length.
};

/// A rule's view of the routes of one search, whose agent numbers it uses.
class RuleWatch {
 public:
  virtual ~RuleWatch() = default;

  /// These trips have changed, and so have the stops in the routes' edits from `first_edit` on.
  virtual void forget(std::span<const int> trips, std::size_t first_edit) = 0;
  virtual void forget_all() = 0;
  virtual Judgement judge(int agent) = 0;
  /// The route as it would be.
  virtual Judgement judge(const Splice& splice) = 0;
};

class Rule {
 public:
  /// What the rule looks at as a whole.
  enum class Scope : std::uint8_t { trip, route };

  virtual ~Rule() = default;

  [[nodiscard]] virtual Feature feature() const = 0;
  /// Whether it can judge a route that has only one half of a pair.
  [[nodiscard]] virtual bool judges_halves() const = 0;
  [[nodiscard]] virtual std::unique_ptr<RuleWatch> watch(const RouteLists& routes) const = 0;

  /// These follow a route from its start, in a label of so many bytes: see rule_labels.hpp. Agents
  /// are numbered as in the job.
  [[nodiscard]] virtual std::size_t label_size() const = 0;
  virtual void begin(int agent, std::byte* label) const = 0;
  virtual Judgement extend(int agent, std::byte* label, const Event& event) const = 0;
  [[nodiscard]] virtual bool dominates(const std::byte* label, const std::byte* other) const = 0;
};

using Rules = std::vector<std::shared_ptr<const Rule>>;

/// What a rule is made from. The job outlives it.
struct RuleSource {
  const Job& job;
  double cost_of_unit;  ///< The `Cost` of what the plan calls a cost of 1.

  [[nodiscard]] double cost_of_second() const { return cost_of_unit * job.speed.value_or(1); }
};

/// The rules that a job uses. Each file NAME.cpp in problem/rules/ defines
///   std::shared_ptr<const Rule> gridtour::rules::NAME(const RuleSource&)
/// which gives null for a job that does not use it. The build finds the file.
Rules rules_of(const RuleSource& source);

}  // namespace gridtour
