#include <fmt/format.h>

#include <cmath>
#include <string_view>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// The plan's times are those that follow from its walks, and from the job's shifts, services,
/// `earliest` and `release` times, and depot time.
class StatedTimesCheck : public RuleCheck {
 public:
  explicit StatedTimesCheck(const Case& given)
      : job_(given.job),
        times_(given.job),
        job_has_times_(is_timed(given.job)),
        plan_has_times_(given.plan.timed) {}

  void begin_route(int agent, const Route& route) override {
    if (plan_has_times_ && !job_has_times_) {
      throw Fault(fmt::format("it has times, but the job has none{}", kSameOptions));
    }
    began_ = times_.shift(job_.agents[agent]).from;
    stated_seconds_ = route.seconds;
  }

  void stay_at(const Stop& stop, Moment arrival, Moment departure) override {
    if (!plan_has_times_) throw Fault("it lacks 'leaves', though the job has times");
    require("seconds", stop.seconds, arrival, "the agent arrives at");
    require("leaves", stop.leaves, departure, "the agent leaves at");
  }

  void finish(Moment time) override {
    require("seconds", stated_seconds_, {time.seconds - began_, time.slack}, "the route takes");
  }

 private:
  static void require(std::string_view key, double stated, Moment real, std::string_view fact) {
    if (std::isnan(stated))
      throw Fault(fmt::format("it lacks '{}', though the job has times", key));
    if (!real.agrees_with(stated)) {
      throw Fault(fmt::format("'{}' is given as {}, but {} {}", key, stated, fact, real.seconds));
    }
  }

  const Job& job_;
  JobTimes times_;
  bool job_has_times_;
  bool plan_has_times_;
  double began_ = 0;
  double stated_seconds_ = 0;
};

}  // namespace

std::unique_ptr<RuleCheck> stated_times(const Case& given) {
  return std::make_unique<StatedTimesCheck>(given);
}

}  // namespace gridtour::checking::rules
