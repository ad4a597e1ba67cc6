#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// Each target is served exactly once, unless the plan lists it as unserved. That list is verified
/// before the replay.
class ServedOnceRule : public RuleCheck {
 public:
  explicit ServedOnceRule(const Case& given) : states_(given.job.targets.size(), State::waiting) {
    for (const Unserved& entry : given.plan.unserved) {
      if (exists(entry.target)) states_[entry.target] = State::unserved;
    }
  }

  void head_for(const Stop& stop) override {
    if (stop.kind != StopKind::target) return;
    if (!exists(stop.target)) throw Fault(fmt::format("the job has no target {}", stop.target));
    State& state = states_[stop.target];
    if (state == State::unserved)
      throw Fault(fmt::format("target {} cannot be served", stop.target));
    if (state == State::served) throw Fault(fmt::format("target {} is served twice", stop.target));
    state = State::served;
  }

  void end_plan() override {
    const auto forgotten = std::ranges::find(states_, State::waiting);
    if (forgotten == states_.end()) return;
    throw Fault(fmt::format("target {} is never served", forgotten - states_.begin()));
  }

 private:
  enum class State : std::uint8_t { waiting, served, unserved };

  [[nodiscard]] bool exists(int target) const {
    return target >= 0 && target < std::ssize(states_);
  }

  std::vector<State> states_;
};

}  // namespace

std::unique_ptr<RuleCheck> served_once(const Case& given) {
  return std::make_unique<ServedOnceRule>(given);
}

}  // namespace gridtour::checking::rules
