#include <fmt/format.h>

#include <optional>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// The trip of a target with a `release` or a `due` time ends at a depot, and by that time.
class DueCheck : public RuleCheck {
 public:
  explicit DueCheck(const Case& given) : job_(given.job), times_(given.job) {}

  [[nodiscard]] Strictness strictness() const override {
    return strict_if_any(job_, [](const TargetRules& own) { return own.due; });
  }

  void stay_at(const Stop& stop, Moment arrival, Moment /*departure*/) override {
    if (stop.kind == StopKind::target) take(stop.target);
    if (stop.kind != StopKind::depot || !first_) return;
    if (arrival.is_after(first_->due)) {
      throw Fault(fmt::format("target {} reaches the depot {} it is due", first_->target,
                              lateness(job_, arrival, first_->due)));
    }
    first_.reset();
  }

  void end_route(double /*cost*/) override {
    if (first_)
      throw Fault(fmt::format("the trip of target {} never reaches a depot", first_->target));
  }

 private:
  struct Deadline {
    int target = 0;
    double due = kNever;
  };

  void take(int target) {
    const TargetRules& own = *job_.targets[target].rules;
    if (!own.release && !own.due) return;
    const double due = times_.trip_window(own).to;
    if (!first_ || due < first_->due) first_ = {target, due};
  }

  const Job& job_;
  JobTimes times_;
  std::optional<Deadline> first_;  ///< Of this trip.
};

}  // namespace

std::unique_ptr<RuleCheck> due(const Case& given) { return std::make_unique<DueCheck>(given); }

}  // namespace gridtour::checking::rules
