#include <fmt/format.h>

#include <set>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// The agent that serves a target with `to` later delivers it, once.
class PairsCheck : public RuleCheck {
 public:
  explicit PairsCheck(const Case& given) : job_(given.job) {}

  [[nodiscard]] Strictness strictness() const override {
    return strict_if_any(job_, [](const TargetRules& own) { return own.to.has_value(); });
  }

  void head_for(const Stop& stop) override {
    if (stop.kind != StopKind::delivery || on_board_.erase(stop.target) > 0) return;
    if (stop.target < 0 || stop.target >= std::ssize(job_.targets) ||
        !job_.targets[stop.target].rules->to) {
      throw Fault(
          fmt::format("the job has no delivery for target {}{}", stop.target, kSameOptions));
    }
    throw Fault(fmt::format("target {} is delivered, but is not on board", stop.target));
  }

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (stop.kind == StopKind::target && job_.targets[stop.target].rules->to)
      on_board_.insert(stop.target);
  }

  void end_route(double /*cost*/) override {
    if (!on_board_.empty())
      throw Fault(fmt::format("target {} is never delivered", *on_board_.begin()));
  }

 private:
  const Job& job_;
  std::set<int> on_board_;
};

}  // namespace

std::unique_ptr<RuleCheck> pairs(const Case& given) { return std::make_unique<PairsCheck>(given); }

}  // namespace gridtour::checking::rules
