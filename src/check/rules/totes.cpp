#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include "check/fault.hpp"
#include "check/rule.hpp"
#include "job/stops.hpp"

namespace gridtour::checking::rules {
namespace {

/// In a job with orders, the plan tells each stop's trip, and each pick's order and tote.
class TotesCheck : public RuleCheck {
 public:
  explicit TotesCheck(const Case& given)
      : job_(given.job),
        plan_(given.plan),
        has_orders_(std::ranges::any_of(
            job_.targets, [](const Target& target) { return target.rules->order.has_value(); })) {}

  void begin_route(int /*agent*/, const Route& /*route*/) override { begin_trip(1); }

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (!has_orders_) {
      if (stop.tote == 0) return;
      throw Fault(fmt::format("it has a tote, but the job has no orders{}", kSameOptions));
    }
    require("trip", stop.trip, trip_);
    const bool has_order = stop.kind == StopKind::target && job_.targets[stop.target].rules->order;
    const std::string* stated = order_at(plan_, stop);
    if (has_order) {
      const std::string& order = *job_.targets[stop.target].rules->order;
      if (stated == nullptr || *stated != order) {
        throw Fault(fmt::format("its 'order' must be \"{}\"", order));
      }
      require("tote", stop.tote, totes_.try_emplace(order, std::ssize(totes_) + 1).first->second);
    } else if (stated != nullptr || stop.tote != 0) {
      throw Fault("it is given an order or a tote, but has none");
    }
    if (stop.kind == StopKind::depot) begin_trip(trip_ + 1);
  }

 private:
  static void require(std::string_view key, int stated, int real) {
    if (stated == 0) throw Fault(fmt::format("it lacks '{}', though the job has orders", key));
    if (stated != real)
      throw Fault(fmt::format("'{}' is given as {}, but is {}", key, stated, real));
  }

  void begin_trip(int trip) {
    trip_ = trip;
    totes_.clear();
  }

  const Job& job_;
  const Plan& plan_;
  bool has_orders_;
  int trip_ = 1;
  std::map<std::string_view, int> totes_;  ///< By order, in this trip.
};

}  // namespace

std::unique_ptr<RuleCheck> totes(const Case& given) { return std::make_unique<TotesCheck>(given); }

}  // namespace gridtour::checking::rules
