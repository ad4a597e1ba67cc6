#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "check/cargo.hpp"
#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// A load is on board from its target to its delivery, or else to a depot, within the agent's
/// capacity.
class LoadCheck : public RuleCheck {
 public:
  explicit LoadCheck(const Case& given) : job_(given.job), plan_states_loads_(given.plan.carries) {
    const Places& places = given.places;
    for (const int depot : places.depots) depot_regions_.insert(places.region_of(depot));
    for (int agent = 0; agent < std::ssize(places.agents); ++agent) {
      const int anchor = places.agents[agent].anchor();
      Load& largest =
          largest_capacities_[anchor == kNone ? given.free_region : places.region_of(anchor)];
      largest = std::max(largest, capacity_of(job_, agent));
    }
  }

  [[nodiscard]] std::optional<Reason> bars(int target, int region) const override {
    if (needs_a_depot(job_, target) && !depot_regions_.contains(region)) return Reason::cut_off;
    if (load_of(job_, target) > largest_capacities_.at(region)) return Reason::too_heavy;
    return std::nullopt;
  }

  void begin_route(int agent, const Route& /*route*/) override {
    capacity_ = capacity_of(job_, agent);
  }

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (stop.kind == StopKind::depot) for_depot_ = 0;
    if (stop.kind == StopKind::delivery) for_deliveries_ -= load_of(job_, stop.target);
    if (stop.kind == StopKind::target) {
      (job_.targets[stop.target].rules->to ? for_deliveries_ : for_depot_) +=
          load_of(job_, stop.target);
    }
    const Load on_board = for_depot_ + for_deliveries_;
    if (on_board > capacity_) {
      throw Fault(fmt::format("the load of {} is over the capacity of {}", in_units(on_board),
                              in_units(capacity_)));
    }
    if (plan_states_loads_ && !agrees(stop.load, in_units(on_board))) {
      throw Fault(fmt::format("the load is given as {}, but is {}", stop.load, in_units(on_board)));
    }
  }

  void end_route(double /*cost*/) override {
    if (for_depot_ > 0)
      throw Fault(fmt::format("a load of {} never reaches a depot", in_units(for_depot_)));
  }

 private:
  static double in_units(Load load) { return static_cast<double>(load) / kLoadUnit; }

  const Job& job_;
  bool plan_states_loads_;
  std::set<int> depot_regions_;
  std::map<int, Load> largest_capacities_;  ///< By region.
  Load capacity_ = kUnlimited;
  Load for_depot_ = 0;
  Load for_deliveries_ = 0;
};

}  // namespace

std::unique_ptr<RuleCheck> load(const Case& given) { return std::make_unique<LoadCheck>(given); }

}  // namespace gridtour::checking::rules
