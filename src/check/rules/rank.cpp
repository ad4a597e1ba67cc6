#include <fmt/format.h>

#include <optional>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// Within a trip, ranks never fall.
class RankCheck : public RuleCheck {
 public:
  explicit RankCheck(const Case& given) : job_(given.job) {}

  [[nodiscard]] Strictness strictness() const override {
    return strict_if_any(job_, [](const TargetRules& own) { return own.rank; });
  }

  void begin_route(int /*agent*/, const Route& /*route*/) override { highest_.reset(); }

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (stop.kind == StopKind::depot) highest_.reset();
    if (stop.kind != StopKind::target) return;
    const std::optional<double>& own = job_.targets[stop.target].rules->rank;
    if (!own) return;
    if (highest_ && *own < *highest_) {
      throw Fault(fmt::format("target {} has a lower rank than target {}, earlier in its trip",
                              stop.target, holder_));
    }
    highest_ = own;
    holder_ = stop.target;
  }

 private:
  const Job& job_;
  std::optional<double> highest_;
  int holder_ = kNone;
};

}  // namespace

std::unique_ptr<RuleCheck> rank(const Case& given) { return std::make_unique<RankCheck>(given); }

}  // namespace gridtour::checking::rules
