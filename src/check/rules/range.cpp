#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// No trip costs more than the agent's range.
class RangeCheck : public RuleCheck {
 public:
  explicit RangeCheck(const Case& given) : job_(given.job), agents_(given.places.agents) {}

  [[nodiscard]] Strictness strictness() const override {
    Strictness most = Strictness::none;
    for (int agent = 0; agent < std::ssize(agents_); ++agent) {
      if (range_of(agent)) most = std::max(most, strictness_of_limit(agents_[agent]));
    }
    return most;
  }

  void begin_route(int agent, const Route& /*route*/) override {
    range_ = range_of(agent);
    trip_began_ = 0;
  }

  void arrive_at(const Stop& stop, double cost) override {
    require_within(cost);
    if (stop.kind == StopKind::depot) trip_began_ = cost;
  }

  void end_route(double cost) override { require_within(cost); }

 private:
  [[nodiscard]] std::optional<double> range_of(int agent) const {
    return job_.agents[agent].range ? job_.agents[agent].range : job_.range;
  }

  void require_within(double cost) const {
    const double trip = cost - trip_began_;
    if (range_ && trip > *range_ + kRelativeSlack * trip + kLeastSlack) {
      throw Fault(
          fmt::format("the trip costs {:.12g}, which is beyond the range of {}", trip, *range_));
    }
  }

  const Job& job_;
  const std::vector<AgentEnds>& agents_;
  std::optional<double> range_;
  double trip_began_ = 0;
};

}  // namespace

std::unique_ptr<RuleCheck> range(const Case& given) { return std::make_unique<RangeCheck>(given); }

}  // namespace gridtour::checking::rules
