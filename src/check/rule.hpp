// To add a rule, write rules/NAME.cpp, and in the namespace `gridtour::checking::rules` define
//   std::unique_ptr<RuleCheck> NAME(const Case& given);
// The build finds the file.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "check/places.hpp"

namespace gridtour::checking {

/// What a rule is made from. The members outlive the rule.
struct Case {
  const Job& job;
  const Places& places;
  const Plan& plan;
};

/// One thing that a plan must obey. It hears of the replay in this order, and throws a Fault at
/// what breaks it.
class RuleCheck {
 public:
  virtual ~RuleCheck() = default;

  /// Why no agent can serve the target in this region, though one walks there.
  [[nodiscard]] virtual std::optional<Reason> bars(int /*target*/, int /*region*/) const {
    return std::nullopt;
  }

  virtual void begin_route(int /*agent*/, const Route& /*route*/) {}
  /// Nothing of the stop is verified yet.
  virtual void head_for(const Stop& /*stop*/) {}
  /// The stop's target and place are verified. `cost` is the route's so far, as measured: a limit
  /// must not be judged by the plan's own figure, which may be rounded.
  virtual void arrive_at(const Stop& /*stop*/, double /*cost*/) {}
  /// `cost` includes the walk after the last stop, such as the leg that closes a loop.
  virtual void end_route(double /*cost*/) {}
  virtual void end_plan() {}
};

using RuleChecks = std::vector<std::unique_ptr<RuleCheck>>;

/// One for each file in rules/, in the order of their names. That order only settles which of two
/// faults in the same call is told, so no rule may rely on it.
RuleChecks rules_for(const Case& given);

}  // namespace gridtour::checking
