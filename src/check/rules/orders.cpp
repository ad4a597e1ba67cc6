#include <fmt/format.h>

#include <map>
#include <optional>
#include <string_view>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// An order is served whole in one trip, which ends at a depot and has no more than
/// `orders_per_trip`.
class OrdersCheck : public RuleCheck {
 public:
  explicit OrdersCheck(const Case& given) : job_(given.job) {
    for (const Target& target : job_.targets) {
      if (target.rules->order) ++sizes_[*target.rules->order];
    }
  }

  [[nodiscard]] Strictness strictness() const override {
    return sizes_.empty() ? Strictness::none : Strictness::targets;
  }

  void begin_route(int agent, const Route& /*route*/) override {
    const std::optional<int>& own = job_.agents[agent].orders_per_trip;
    most_ = own ? own : job_.orders_per_trip;
  }

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (stop.kind == StopKind::depot) end_trip();
    if (stop.kind != StopKind::target || !job_.targets[stop.target].rules->order) return;
    ++picked_[*job_.targets[stop.target].rules->order];
    if (most_ && std::ssize(picked_) > *most_) {
      throw Fault(fmt::format("the trip has {} orders, and `orders_per_trip` is {}", picked_.size(),
                              *most_));
    }
  }

  void end_route(double /*cost*/) override {
    if (picked_.empty()) return;
    throw Fault(fmt::format("order \"{}\" never reaches a depot", picked_.begin()->first));
  }

 private:
  void end_trip() {
    for (const auto& [order, count] : picked_) {
      if (count == sizes_.at(order)) continue;
      throw Fault(fmt::format("order \"{}\" is split: the trip has {} of its {} targets", order,
                              count, sizes_.at(order)));
    }
    picked_.clear();
  }

  const Job& job_;
  std::map<std::string_view, int> sizes_;
  std::map<std::string_view, int> picked_;  ///< In this trip.
  std::optional<int> most_;
};

}  // namespace

std::unique_ptr<RuleCheck> orders(const Case& given) {
  return std::make_unique<OrdersCheck>(given);
}

}  // namespace gridtour::checking::rules
