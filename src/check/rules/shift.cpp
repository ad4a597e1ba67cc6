#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// An agent has finished by the end of its shift.
class ShiftCheck : public RuleCheck {
 public:
  explicit ShiftCheck(const Case& given)
      : job_(given.job), agents_(given.places.agents), times_(given.job) {}

  [[nodiscard]] Strictness strictness() const override {
    Strictness most = Strictness::none;
    for (int agent = 0; agent < std::ssize(agents_); ++agent) {
      if (end_of(agent) < kNever) most = std::max(most, strictness_of_limit(agents_[agent]));
    }
    return most;
  }

  void begin_route(int agent, const Route& /*route*/) override { end_ = end_of(agent); }

  void finish(Moment time) override {
    if (time.is_after(end_)) {
      throw Fault(fmt::format("it finishes {} the end of the shift", lateness(job_, time, end_)));
    }
  }

 private:
  [[nodiscard]] double end_of(int agent) const { return times_.shift(job_.agents[agent]).to; }

  const Job& job_;
  const std::vector<AgentEnds>& agents_;
  JobTimes times_;
  double end_ = kNever;
};

}  // namespace

std::unique_ptr<RuleCheck> shift(const Case& given) { return std::make_unique<ShiftCheck>(given); }

}  // namespace gridtour::checking::rules
