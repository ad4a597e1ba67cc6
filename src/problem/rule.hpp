// A rule that routes must keep, beyond load. It is written once, as a summary of a stretch of route
// that joins with its neighbour in constant time (Vidal, Crainic, Gendreau and Prins, 2013): see
// summary_rule.hpp. `evaluate` and the route search both learn it through this interface.
// It must be monotone: a shorter leg never breaks it, since paths may be shorter than searches
// assume.
#pragma once

#include <gridtour/job.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "problem/cost.hpp"
#include "problem/features.hpp"

namespace gridtour {

/// A stop, as a rule sees it. A visit to a depot is two: the end of a trip, and the next's start.
struct Event {
  enum class Kind : std::uint8_t { start, task, reach_depot, leave_depot, end };

  Kind kind = Kind::task;
  int target = kNone;  ///< A task's, in the job.
  Cost leg = 0;        ///< From the event before.
  int slot = 0;        ///< Where `Summaries` keeps what comes before and after it.
};

/// A rule's summaries of the routes of one search. Agents are numbered as in the job.
class Summaries {
 public:
  virtual ~Summaries() = default;

  /// Notes each prefix and suffix of a whole trip or route. Returns whether it keeps the rule.
  virtual bool learn(int agent, std::span<const Event> events) = 0;
  /// Whether it would keep the rule with `middle`, and then a leg, between two of its slots.
  [[nodiscard]] virtual bool allows(int agent, int left, std::span<const Event> middle, Cost leg,
                                    int right) const = 0;
};

class Rule {
 public:
  /// What the rule looks at as a whole.
  enum class Scope : std::uint8_t { trip, route };

  virtual ~Rule() = default;

  [[nodiscard]] virtual Feature feature() const = 0;
  [[nodiscard]] virtual Scope scope() const = 0;
  /// Of a whole trip or route.
  [[nodiscard]] virtual bool allows(int agent, std::span<const Event> events) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Summaries> summaries(int slots) const = 0;
};

using Rules = std::vector<std::shared_ptr<const Rule>>;

/// What a rule is made from. The job outlives it.
struct RuleSource {
  const Job& job;
  double cost_of_unit;  ///< The `Cost` of what the plan calls a cost of 1.
};

/// The rules that a job uses. Each file NAME.cpp in problem/rules/ defines
///   std::shared_ptr<const Rule> gridtour::rules::NAME(const RuleSource&)
/// which gives null for a job that does not use it. The build finds the file.
Rules rules_of(const RuleSource& source);

}  // namespace gridtour
