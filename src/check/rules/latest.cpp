#include <fmt/format.h>

#include "check/fault.hpp"
#include "check/rule.hpp"
#include "job/stops.hpp"

namespace gridtour::checking::rules {
namespace {

/// An agent arrives at a target or a delivery no later than its `latest`.
class LatestCheck : public RuleCheck {
 public:
  explicit LatestCheck(const Case& given) : job_(given.job), times_(given.job) {}

  [[nodiscard]] Strictness strictness() const override {
    return strict_if_any(
        job_, [](const TargetRules& own) { return own.latest || (own.to && own.to->latest); });
  }

  void stay_at(const Stop& stop, Moment arrival, Moment /*departure*/) override {
    if (!names_a_target(stop)) return;
    const TargetRules& own = *job_.targets[stop.target].rules;
    const bool delivers = stop.kind == StopKind::delivery;
    const double closes = (delivers ? times_.window(own.to.value()) : times_.window(own)).to;
    if (arrival.is_after(closes)) {
      throw Fault(fmt::format("{}target {} is reached {} it closes",
                              delivers ? "the delivery of " : "", stop.target,
                              lateness(job_, arrival, closes)));
    }
  }

 private:
  const Job& job_;
  JobTimes times_;
};

}  // namespace

std::unique_ptr<RuleCheck> latest(const Case& given) {
  return std::make_unique<LatestCheck>(given);
}

}  // namespace gridtour::checking::rules
