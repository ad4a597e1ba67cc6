#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <optional>

#include "check/fault.hpp"
#include "check/rule.hpp"
#include "job/stops.hpp"

namespace gridtour::checking::rules {
namespace {

/// A stop has the heading that its target asks for, give or take whole turns.
class YawCheck : public RuleCheck {
 public:
  explicit YawCheck(const Case& given) : job_(given.job), plan_(given.plan) {}

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (stop.kind != StopKind::target) return;
    const std::optional<double>& asked = job_.targets[stop.target].rules->yaw;
    if (!asked) return;
    const std::optional<double> given = own_yaw_at(plan_, stop);
    if (!given ||
        !(std::abs(std::remainder(*given - *asked, 2 * std::numbers::pi)) <= kRelativeSlack)) {
      throw Fault(fmt::format("it does not have the yaw of target {}, {}", stop.target, *asked));
    }
  }

 private:
  const Job& job_;
  const Plan& plan_;
};

}  // namespace

std::unique_ptr<RuleCheck> yaw(const Case& given) { return std::make_unique<YawCheck>(given); }

}  // namespace gridtour::checking::rules
