#include <fmt/format.h>

#include <vector>

#include "check/fault.hpp"
#include "check/rule.hpp"
#include "job/precedence.hpp"

namespace gridtour::checking::rules {
namespace {

/// The same agent has served all that a target comes `after`.
class AfterCheck : public RuleCheck {
 public:
  explicit AfterCheck(const Case& given)
      : predecessors_(predecessors_of(given.job)), served_by_(predecessors_.size(), kNone) {}

  [[nodiscard]] Strictness strictness() const override {
    return predecessors_.empty() ? Strictness::none : Strictness::targets;
  }

  void begin_route(int agent, const Route& /*route*/) override { agent_ = agent; }

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (stop.kind != StopKind::target || predecessors_.empty()) return;
    for (const int first : predecessors_[stop.target]) {
      if (served_by_[first] == agent_) continue;
      throw Fault(fmt::format("target {} comes after target {}, which this agent has not served",
                              stop.target, first));
    }
    served_by_[stop.target] = agent_;
  }

 private:
  std::vector<std::vector<int>> predecessors_;
  std::vector<int> served_by_;
  int agent_ = 0;
};

}  // namespace

std::unique_ptr<RuleCheck> after(const Case& given) { return std::make_unique<AfterCheck>(given); }

}  // namespace gridtour::checking::rules
