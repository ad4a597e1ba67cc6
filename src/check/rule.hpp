// To add a rule, write rules/NAME.cpp, and in the namespace `gridtour::checking::rules` define
//   std::unique_ptr<RuleCheck> NAME(const Case& given);
// The build finds the file.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "check/clock.hpp"
#include "check/places.hpp"

namespace gridtour::checking {

/// What a rule is made from. The members outlive the rule.
struct Case {
  const Job& job;
  const Places& places;
  const Plan& plan;
  int free_region = kNone;  ///< Of the agents with no start and no end.
};

/// What a rule may make impossible, in ways that only a search could tell.
enum class Strictness : std::uint8_t {
  none,
  targets,  ///< Serving them all.
  routes,   ///< Even going from a start to an end.
};

/// Of a limit on an agent's walking. Even with no targets, it may have to go to its end.
inline Strictness strictness_of_limit(const AgentEnds& agent) {
  const bool must_walk = agent.start != kNone && agent.end != kNone && agent.start != agent.end;
  return must_walk ? Strictness::routes : Strictness::targets;
}

/// `targets` if the TargetRules of any target pass the test.
template <class Test>
Strictness strict_if_any(const Job& job, const Test& test) {
  const auto passes = [&](const Target& target) { return static_cast<bool>(test(*target.rules)); };
  return std::ranges::any_of(job.targets, passes) ? Strictness::targets : Strictness::none;
}

/// One thing that a plan must obey. It hears of the replay in this order, and throws a Fault at
/// what breaks it.
class RuleCheck {
 public:
  virtual ~RuleCheck() = default;

  /// Why no agent can serve the target in this region, though one walks there.
  [[nodiscard]] virtual std::optional<Reason> bars(int /*target*/, int /*region*/) const {
    return std::nullopt;
  }

  [[nodiscard]] virtual Strictness strictness() const { return Strictness::none; }

  virtual void begin_route(int /*agent*/, const Route& /*route*/) {}
  /// Nothing of the stop is verified yet.
  virtual void head_for(const Stop& /*stop*/) {}
  /// The stop's target and place are verified. `cost` is the route's so far, as measured: a limit
  /// must not be judged by the plan's own figure, which may be rounded.
  virtual void arrive_at(const Stop& /*stop*/, double /*cost*/) {}
  /// Only in a job with times, as is `finish`. They are worked out, and not the plan's own.
  virtual void stay_at(const Stop& /*stop*/, Moment /*arrival*/, Moment /*departure*/) {}
  /// `cost` includes the walk after the last stop, such as the leg that closes a loop.
  virtual void end_route(double /*cost*/) {}
  virtual void finish(Moment /*time*/) {}
  virtual void end_plan() {}
};

using RuleChecks = std::vector<std::unique_ptr<RuleCheck>>;

/// One for each file in rules/, in the order of their names. That order only settles which of two
/// faults in the same call is told, so no rule may rely on it.
RuleChecks rules_for(const Case& given);

Strictness strictest(const RuleChecks& rules);

}  // namespace gridtour::checking
